//! A page that the keeper happens to visit cannot read their archive.

use crate::support::{Response, Server, TestArchive, assert_lacks, assert_says};

const PUBLIC: &str = "games.example.org";

fn ask(server: &Server, host: &str, path: &str) -> Response {
    let forwarded = format!("host={PUBLIC}");
    let headers = [
        ("host", host),
        ("origin", "https://elsewhere.example"),
        ("x-forwarded-host", PUBLIC),
        ("forwarded", &forwarded),
    ];
    server.send("GET", path, &headers, b"")
}

#[test]
fn only_loopback_names_and_the_host_of_the_base_url_are_answered() {
    let archive = TestArchive::empty();
    archive.ok(&["settings", "title=Private Title"]);
    let server = archive.serve();
    let refusal = ask(&server, PUBLIC, "/");
    assert_eq!(refusal.status, 403);
    assert_says(
        &refusal.body(),
        "settings base-url=https://games.example.org",
    );
    assert_lacks(&refusal.body(), "Private Title");

    archive.ok(&["settings", "base-url=https://Games.example.org/"]);
    for (host, status) in [
        (PUBLIC, 200),
        ("GAMES.example.org.:8443", 200),
        ("localhost:9000", 200),
        ("archive.localhost", 200),
        ("127.0.0.2", 200),
        ("[::1]:8080", 200),
        ("elsewhere.example", 403),
        ("localhost.elsewhere.example", 403),
        ("127.0.0.1.elsewhere.example", 403),
        ("games.example.org.elsewhere.example", 403),
    ] {
        for path in ["/", "/evidence.json"] {
            assert_eq!(ask(&server, host, path).status, status, "{host}{path}");
        }
    }
}

#[test]
fn other_origins_read_only_data_and_only_through_the_public_host() {
    let archive = TestArchive::empty();
    archive.ok(&["settings", &format!("base-url=https://{PUBLIC}")]);
    let server = archive.serve();
    for (host, path, origins, embedders) in [
        (PUBLIC, "/evidence.json", "*", ""),
        (PUBLIC, "/evidence", "", ""),
        ("localhost", "/evidence.json", "", "same-origin"),
        ("localhost", "/land.js", "", "same-origin"),
    ] {
        let reply = ask(&server, host, path);
        assert_eq!(reply.header("access-control-allow-origin"), origins);
        assert_eq!(reply.header("cross-origin-resource-policy"), embedders);
    }
}
