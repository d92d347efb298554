use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use scraper::{Html, Selector};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use ureq::http::{HeaderMap, Request};

pub struct Server {
    pub child: Child,
    log: NamedTempFile,
    /// Kept, since the archive must outlive its server.
    _folder: Arc<TempDir>,
    /// Such as `http://127.0.0.1:41234`.
    pub origin: String,
    /// A curator's cookie and form token; empty for a visitor.
    pub cookie: String,
    pub token: String,
    /// What it printed under `--edit`.
    pub secret: String,
}

pub struct Response {
    pub status: u16,
    headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Server {
    pub(super) fn start(mut command: Command, folder: &Arc<TempDir>, edit: bool) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut last_word = || {
            lines
                .next()
                .unwrap()
                .unwrap()
                .rsplit(' ')
                .next()
                .unwrap()
                .to_owned()
        };
        let origin = last_word().trim_end_matches('/').to_owned();
        let mut server = Self {
            child,
            log,
            _folder: Arc::clone(folder),
            origin,
            cookie: String::new(),
            token: String::new(),
            secret: String::new(),
        };
        if edit {
            let secret = last_word().rsplit('=').next().unwrap().to_owned();
            let unlocked = server.post("/edit/unlock", &[("by", "Tester A"), ("secret", &secret)]);
            server.cookie = unlocked
                .header("set-cookie")
                .split(';')
                .next()
                .unwrap()
                .to_owned();
            server.token = server
                .page("/edit")
                .attributes("[name=token]", "value")
                .remove(0);
            server.secret = secret;
        }
        server
    }

    /// What it has written to standard error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Sends just what it is given, and follows no redirect.
    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Response {
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .build()
            .new_agent();
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin));
        let request = headers.iter().fold(request, |request, (name, value)| {
            request.header(*name, *value)
        });
        let response = match method {
            "POST" => agent.run(request.body(body).unwrap()),
            _ => agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        let bytes = body.with_config().limit(u64::MAX).read_to_vec().unwrap();
        Response {
            status: head.status.as_u16(),
            headers: head.headers,
            bytes,
        }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, &[("cookie", &self.cookie)], b"")
    }

    /// A reply that must be 200.
    #[track_caller]
    pub fn page(&self, path: &str) -> Response {
        let response = self.get(path);
        assert_eq!(response.status, 200, "{path}:\n{}", response.body());
        response
    }

    /// A list's first page and all that follow it.
    pub fn pages(&self, path: &str) -> Vec<Response> {
        let next = |page: &Response| page.attributes(".pager [rel=next]", "href").pop();
        std::iter::successors(Some(self.page(path)), |page| Some(self.page(&next(page)?))).collect()
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        self.page(path).json()
    }

    /// Sends a form, with the curator's token if there is one.
    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Response {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .append_pair("token", &self.token)
            .finish();
        let headers = [
            ("cookie", self.cookie.as_str()),
            ("content-type", "application/x-www-form-urlencoded"),
        ];
        self.send("POST", path, &headers, body.as_bytes())
    }

    pub fn upload(
        &self,
        path: &str,
        fields: &[(&str, &str)],
        file_name: &str,
        file: &[u8],
    ) -> Response {
        let mut body = String::new();
        for (name, value) in fields.iter().chain(&[("token", self.token.as_str())]) {
            body += &format!(
                "--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n"
            );
        }
        body += &format!(
            "--EDGE\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{file_name}\"\r\n\r\n"
        );
        let headers = [
            ("cookie", self.cookie.as_str()),
            ("content-type", "multipart/form-data; boundary=EDGE"),
        ];
        self.send(
            "POST",
            path,
            &headers,
            &[body.as_bytes(), file, b"\r\n--EDGE--\r\n"].concat(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Response {
    /// Empty if it was not sent.
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    pub fn body(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap()
    }

    /// The words of the page's main part, as a reader sees them.
    pub fn text(&self) -> String {
        self.texts("main").concat()
    }

    /// The words of each element that a CSS selector finds, with white space collapsed.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let words = |element: scraper::ElementRef| {
            element
                .text()
                .collect::<String>()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        Html::parse_document(&self.body())
            .select(&Selector::parse(selector).unwrap())
            .map(words)
            .collect()
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let page = Html::parse_document(&self.body());
        page.select(&Selector::parse(selector).unwrap())
            .filter_map(|element| element.attr(name))
            .map(str::to_owned)
            .collect()
    }
}
