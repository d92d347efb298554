//! The files of a workbook's zip, and the relationships that lead from one to the next.

use std::collections::HashMap;

use super::damaged;
use super::xml::{self, Node};
use crate::import::folder::Folder;
use crate::import::zipped::{self, Zip};
use crate::import::{MAX_FILE_BYTES, Refusal};

/// Excel allows a sheet 65,530 links, and other programs more.
const MAX_RELATIONS: usize = 300_000;

pub struct Parts<'a> {
    zip: Zip<'a>,
    /// By their names in lower case, since programs disagree on it.
    indexes: HashMap<String, usize>,
    /// The size of each part that was read.
    sizes: HashMap<usize, u64>,
    pub bytes_read: u64,
}

pub struct Relation {
    /// Such as `worksheet` or `hyperlink`.
    pub kind: String,
    /// A part's name, or the address of a link.
    pub target: String,
}

/// By their ids.
pub type Relations = HashMap<String, Relation>;

impl<'a> Parts<'a> {
    pub fn new(zip: Zip<'a>) -> Self {
        let names = zip
            .paths()
            .iter()
            .map(|path| path.trim_start_matches('/').to_lowercase());
        Self {
            indexes: names.zip(0..).collect(),
            zip,
            sizes: HashMap::new(),
            bytes_read: 0,
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.indexes.contains_key(&part.to_lowercase())
    }

    /// Counts a part against the limit, once, and gives its place in the zip.
    pub fn count(&mut self, part: &str) -> Result<usize, Refusal> {
        let index = *(self.indexes.get(&part.to_lowercase()))
            .ok_or_else(|| damaged(format!("its part {part} is missing")))?;
        let size = self.zip.size(index);
        if self.sizes.insert(index, size).is_none() {
            self.bytes_read = self.bytes_read.saturating_add(size);
        }
        if self.bytes_read > MAX_FILE_BYTES {
            Err(zipped::too_large())
        } else {
            Ok(index)
        }
    }

    pub fn walk(
        &mut self,
        part: &str,
        mut visit: impl FnMut(Node) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let index = self.count(part)?;
        let mut file = self.zip.open(index).map_err(zipped::damaged)?;
        xml::walk(&mut file, &mut visit)
    }

    /// Those of the zip as a whole belong to the empty name.
    pub fn relations(&mut self, part: &str) -> Result<Relations, Refusal> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let (list, mut relations) = (format!("{folder}_rels/{name}.rels"), Relations::new());
        if !self.has(&list) {
            return Ok(relations);
        }
        self.walk(&list, |node| {
            if let Node::Open("Relationship", tag) = node {
                let kind = tag
                    .text("Type")
                    .rsplit('/')
                    .next()
                    .unwrap_or_default()
                    .to_owned();
                let target = if kind == "hyperlink" {
                    tag.text("Target")
                } else {
                    resolved(folder, &tag.text("Target"))
                };
                relations.insert(tag.text("Id"), Relation { kind, target });
            }
            super::within(relations.len(), MAX_RELATIONS, "links")
        })?;
        Ok(relations)
    }
}

pub fn target<'a>(relations: &'a Relations, kind: &str) -> Option<&'a str> {
    let of_kind = relations.values().filter(|relation| relation.kind == kind);
    of_kind.map(|relation| relation.target.as_str()).min()
}

fn resolved(folder: &str, target: &str) -> String {
    let target = percent_encoding::percent_decode_str(target).decode_utf8_lossy();
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
