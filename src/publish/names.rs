//! Gives each address a file whose name is safe on any file system, and needs no escaping in a link.

use std::collections::HashMap;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};

use crate::web::address;

const LONGEST_NAME: usize = 80;
/// Windows takes these for devices, whatever follows a dot, and likewise COM and LPT with a digit.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

#[derive(Default)]
pub struct Names {
    /// For each file or folder in lower case, the part of an address that it stands for.
    taken: HashMap<String, String>,
}

impl Names {
    /// As near to the address as is safe, so that a host which adds `.html` keeps the archive's own addresses.
    pub fn file(&mut self, address: &str, media_type: &str) -> String {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let (path, ending) = match (media_type.split(';').next(), address::suffix(path)) {
            (Some("text/html"), _) => (path, ".html"),
            (Some("image/png"), _) => (path, ".png"),
            (Some("image/jpeg"), _) => (path, ".jpg"),
            (_, Some(suffix)) => path.split_at(path.len() - suffix.len() - 1),
            (_, None) => (path, ""),
        };
        let in_query = match path {
            // A game or a ruleset may be called “page-2”, so these pages get hashed names.
            "/games" | "/sources" | "/play" => query.to_owned(),
            _ => query.replace('=', "-"),
        };
        let parts = path
            .split('/')
            .chain([in_query.as_str()])
            .filter(|part| !part.is_empty())
            .collect_vec();
        let (last, folders) = parts.split_last().unwrap_or((&"index", &[]));
        let folder = self.folder(folders.iter().copied());
        self.claim(&folder, last, ending)
    }

    /// The page of the folder that is named after an address.
    pub fn index(&mut self, address: &str) -> String {
        let file = self.folder(address.split('/').skip(1)) + "index.html";
        self.taken.insert(file.to_lowercase(), file.clone());
        file
    }

    /// Whether the folder for an address has that very name.
    pub fn is_own_folder(&mut self, address: &str) -> bool {
        format!("/{}", self.folder(address.split('/').skip(1))) == format!("{address}/")
    }

    fn folder<'a>(&mut self, parts: impl Iterator<Item = &'a str>) -> String {
        parts.fold(String::new(), |outer, part| {
            self.claim(&outer, part, "") + "/"
        })
    }

    fn claim(&mut self, folder: &str, part: &str, ending: &str) -> String {
        let owner = format!("{folder}{part}/{ending}");
        let hash = || hex::encode(Sha256::digest(&owner));
        let plain = is_safe(part).then(|| part.to_owned());
        let hashed = [8, 16, 64]
            .into_iter()
            .map(|digits| format!("{}--{}", simplified(part), &hash()[..digits]));
        let mut names = plain
            .into_iter()
            .chain(hashed)
            .map(|name| format!("{folder}{name}{ending}"));
        let is_ours = |name: &String| {
            *self
                .taken
                .entry(name.to_lowercase())
                .or_insert_with(|| owner.clone())
                == owner
        };
        names.find(is_ours).unwrap_or_else(hash)
    }
}

fn is_safe(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(|last: char| last.is_ascii_digit());
    // Hosts hide names that start with a dot or an underscore, and Windows drops a dot at the end.
    name.len() <= LONGEST_NAME
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && !name.ends_with('.')
        && !DEVICES.contains(&stem.as_str())
        && !is_port
}

fn simplified(part: &str) -> String {
    let ascii = deunicode::deunicode(&percent_decode_str(part).decode_utf8_lossy());
    let mut words = ascii
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .join("-");
    words.truncate(LONGEST_NAME / 2);
    if words.is_empty() {
        "record".to_owned()
    } else {
        words
    }
}

/// The way from one file to another.
pub fn relative(from: &str, to: &str) -> String {
    "../".repeat(from.matches('/').count()) + to
}
