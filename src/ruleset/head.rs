//! What a ruleset is listed by.

use crate::text::anchor::short_hash;

#[derive(Debug, PartialEq)]
pub struct Head {
    pub id: String,
    pub revision: String,
    pub evidence: Option<String>,
    pub game: String,
    pub family: String,
}

impl Head {
    /// Only for a file that is known to be sound, with plain line ends, since it reads no further than the first table.
    pub fn of_sound_file(text: &str) -> Option<Self> {
        let keys: toml::Table = text.split("\n[").next()?.parse().ok()?;
        let key = |name: &str| Some(keys.get(name)?.as_str()?.to_owned());
        Some(Self {
            id: key("id").or_else(|| key("evidence"))?,
            revision: short_hash(text),
            evidence: key("evidence"),
            game: key("game")?,
            family: key("family")?,
        })
    }
}

impl super::Ruleset {
    pub fn head(&self) -> Head {
        Head {
            id: self.id.clone(),
            revision: self.revision.clone(),
            evidence: self.evidence.clone(),
            game: self.game.clone(),
            family: self.family.name.to_owned(),
        }
    }
}

#[test]
fn each_bundled_ruleset_is_listed_as_if_it_were_read_whole() {
    let folder = include_dir::include_dir!("$CARGO_MANIFEST_DIR/evidence/rulesets");
    let (mut entries, mut read) = (Vec::from_iter(folder.entries()), 0);
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let file = entry
            .as_file()
            .filter(|file| file.path().extension() == Some("toml".as_ref()));
        if let Some(text) = file.and_then(include_dir::File::contents_utf8) {
            let whole = super::Ruleset::stored(text).unwrap();
            assert_eq!(Head::of_sound_file(whole.text()), Some(whole.head()));
            assert_eq!(whole.text(), text.replace("\r\n", "\n"));
            read += 1;
        }
    }
    assert!(read > 100);
}
