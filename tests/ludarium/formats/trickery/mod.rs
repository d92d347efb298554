//! Markup, quotes, line breaks, formulas, control and bidi characters stay text, wherever a text goes.

mod archive;
mod checks;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use itertools::Itertools;

use self::archive::{FIGURE, LINK, MARK, id, line, lines, tricky};
use self::checks::{Checked, ending, ensure};
use super::patiently;
use crate::atlas::files_in;
use crate::support::{Response, Server, assert_says};

/// Reports every fault, and not just the first.
#[track_caller]
fn assert_sound(results: impl IntoIterator<Item = (String, Checked)>) {
    let mut faults = results
        .into_iter()
        .filter_map(|(place, result)| Some(format!("{place:?}: {:.300}", result.err()?)));
    let faults = faults.join("\n");
    assert!(faults.is_empty(), "\n{faults}");
}

fn encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

/// Follows links from the home page: one of each path, with each set of parameters, but for the list's many filters.
fn crawl(server: &Server) -> BTreeMap<String, Response> {
    let typed = encoded(&lines("Typed"));
    let unlinked = [
        "/".to_owned(),
        "/evidence?q=mark".to_owned(),
        format!("/evidence?q={typed}&type={typed}"),
        format!("/evidence?from={typed}"),
        format!("/evidence/{typed}"),
        format!("/evidence/{typed}.json"),
        format!("/evidence/{}", encoded(&line("Gone"))),
        format!("/map.svg?q={typed}&type={typed}"),
        format!("/timeline.svg?q={typed}&type={typed}"),
        format!("/play/{}?moves={typed}", encoded(&id())),
        format!("/play/{}?set={typed}", encoded(&id())),
        format!("/static/{typed}"),
        format!("/experiments/{}.svg", encoded(&id())),
        format!("/experiments/{}.csv", encoded(&id())),
    ];
    let shape = |address: &str| {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let names = form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
        let most = if path.starts_with("/play") {
            usize::MAX
        } else {
            1
        };
        format!("{path} {}", names.take(most).join(" "))
    };
    let (mut waiting, mut seen, mut replies) =
        (VecDeque::from(unlinked), BTreeSet::new(), BTreeMap::new());
    while let Some(address) = waiting.pop_front() {
        let reply = patiently(|| server.get(&address));
        let mut links = vec![reply.header("location").to_owned()];
        if reply.header("content-type").starts_with("text/html") {
            links.extend(reply.attributes("a", "href"));
        }
        let links = links.iter().filter_map(|link| link.split('#').next());
        let new = links.filter(|link| link.starts_with('/') && seen.insert(shape(link)));
        waiting.extend(new.map(str::to_owned));
        replies.insert(address, reply);
    }
    replies
}

fn kind(reply: &Response) -> &str {
    let media_type = reply.header("content-type");
    let named = reply.header("content-disposition").trim_end_matches('"');
    let by_type = ["html", "svg", "json"]
        .into_iter()
        .find(|kind| media_type.contains(kind));
    Some(ending(named))
        .filter(|kind| !kind.is_empty())
        .or(by_type)
        .unwrap_or_default()
}

fn check(address: &str, reply: &Response) -> Checked {
    ensure(reply.status < 500, reply.status)?;
    let policy = reply.header("content-security-policy");
    ensure(
        policy.starts_with("default-src 'none'") && !policy.contains("unsafe"),
        policy,
    )?;
    ensure(
        reply.header("x-content-type-options") == "nosniff",
        "sniffing",
    )?;
    ensure(reply.header(MARK).is_empty(), "a header was added")?;
    // An imported file is given back as it came, and must not be shown.
    let disposition = reply.header("content-disposition");
    ensure(
        !address.starts_with("/edit/files/")
            || reply.header("content-type") == "application/octet-stream",
        address,
    )?;
    if let Some((_, name)) = disposition.split_once("filename=") {
        checks::file_name(name.trim_matches('"'))?;
    }
    checks::file(kind(reply), &reply.bytes)
}

#[test]
fn text_stays_text_in_every_reply_and_each_has_the_security_policy() {
    let archive = tricky();
    let server = archive.curate();
    let mut replies = crawl(&server);
    let kinds: BTreeSet<&str> = replies.values().map(kind).collect();
    for wanted in "html svg json jsonl geojson csv xlsx zip bib ris toml".split(' ') {
        assert!(kinds.contains(wanted), "no {wanted} among {kinds:?}");
    }
    for wanted in
        "/compare/ /play/ /experiments/ /cite/ /edit/evidence/ /games/ /sources/ /figures/ /audit"
            .split(' ')
    {
        let is_shown = |(address, reply): (&String, &Response)| {
            address.starts_with(wanted) && reply.status == 200
        };
        assert!(replies.iter().any(is_shown), "{wanted} was not reached");
    }
    let (typed, file) = (lines("Typed"), line("File").replace(['"', '\\'], ""));
    let edit = format!("/edit/evidence/{}", encoded(&id()));
    let sheet = serde_json::json!([{"id": id(), "game": line("Other"), "date": typed}]).to_string();
    let posted = [
        patiently(|| {
            server.post(
                "/workbench",
                &[("description", &typed), ("quotation", &typed)],
            )
        }),
        server.post(
            "/edit/new",
            &[("id", &typed), ("rules", &typed), ("why", &typed)],
        ),
        server.upload("/edit/upload", &[], &file, sheet.as_bytes()),
        server.upload("/edit/upload", &[], &file, typed.as_bytes()),
        server.upload(
            &format!("{edit}/figures"),
            &[("caption", &typed)],
            &file,
            FIGURE,
        ),
        server.send("POST", &edit, &[], b""),
        server.send("DELETE", "/", &[], b""),
    ];
    replies.extend((1..).map(|number| format!("form {number}")).zip(posted));
    assert_sound(
        replies
            .iter()
            .map(|(address, reply)| (address.clone(), check(address, reply))),
    );

    let record = server.page(&format!("/evidence/{}", encoded(&id())));
    assert_eq!(
        record.attributes(".bibliography [rel~=external]", "href"),
        [LINK]
    );
    for word in ["Id", "Game", "Rules", "Quotation", "Caption", "Own"] {
        assert_says(&record.text(), &line(word));
    }
}

#[test]
fn text_stays_text_in_a_published_site_and_its_file_names() {
    let archive = tricky();
    for options in [&[][..], &["--without-quotations"]] {
        archive.ok(&[&["publish", "site"], options].concat());
        let files = files_in(&archive.path("site"));
        let marked = |bytes: &&Vec<u8>| {
            let text = String::from_utf8_lossy(bytes);
            text.contains("&lt;x-mark&gt;") || text.contains("&#60;x-mark&#62;")
        };
        assert!(files.values().filter(marked).count() > 10);
        assert_sound(files.iter().map(|(name, bytes)| {
            let named = name.split('/').try_for_each(checks::file_name);
            (name.clone(), named.and(checks::file(ending(name), bytes)))
        }));
    }
}

#[test]
fn no_text_steers_the_terminal() {
    let (archive, id, gone) = (tricky(), id(), line("Gone"));
    let commands: [&[&str]; 16] = [
        &["find", "mark"],
        &["compare", &id],
        &["compare", "--all"],
        &["compare", &gone],
        &["audit"],
        &["history", &id],
        &["changes"],
        &["files"],
        &["settings"],
        &["verify"],
        &["import", "--dry-run", "rules.toml", "review.csv"],
        &["ruleset", "list"],
        &["ruleset", "check", "rules.toml"],
        &["perft", &id, "1"],
        &["simulate", &id, "--games", "2"],
        &[
            "experiment",
            &id,
            "--random-games",
            "30",
            "--search-games",
            "0",
        ],
    ];
    let runs = commands.map(|command| {
        let run = archive.run(command, b"");
        let ran = ensure(
            run.succeeded != command.contains(&gone.as_str()),
            &run.stderr,
        );
        let harmless = checks::terminal(&run.stdout).and(checks::terminal(run.stderr.as_bytes()));
        (command.join(" ").replace(&id, "ID"), ran.and(harmless))
    });
    assert_sound(runs);
}

#[test]
fn a_ruleset_started_from_any_record_is_toml_and_sheets_for_spreadsheets_hold_no_formula() {
    let (archive, id) = (tricky(), id());
    let commands: [(&str, &[&str]); 6] = [
        ("toml", &["ruleset", "new", &id, "--family", "hunt"]),
        ("toml", &["ruleset", "anchor", "rules.toml"]),
        ("csv", &["export", "--format", "excel-csv"]),
        ("csv", &["compare", "--all", "--format", "excel-csv"]),
        ("csv", &["compare", "--all", "--draft", "--by", "=1+1"]),
        ("csv", &["audit", "--format", "excel-csv"]),
    ];
    assert_sound(commands.map(|(kind, command)| {
        let file = archive.ok(command);
        let guarded = ensure(
            kind != "csv" || file.starts_with('\u{feff}'),
            "not for spreadsheets",
        );
        (
            command.join(" "),
            guarded.and(checks::file(kind, file.as_bytes())),
        )
    }));
}
