//! One table of a data package. Its rows wait in a temporary file until the zip is ready for them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::export::csv::Writer;
use crate::export::table::Cell;
use crate::record::guard::Guard;

pub struct Resource {
    name: &'static str,
    schema: Value,
    file: File,
    writer: Writer<File>,
}

impl Resource {
    /// `links` are columns with the table whose `id` each holds. A table's own `id` is its key, if it has no links.
    pub fn new(
        name: &'static str,
        columns: &[(&str, &str, &str)],
        links: &[(&str, &str)],
    ) -> io::Result<Self> {
        let fields = columns.iter().map(
            |(name, kind, meaning)| json!({"name": name, "type": kind, "description": meaning}),
        );
        let mut schema = json!({"fields": fields.collect::<Value>()});
        if !links.is_empty() {
            schema["foreignKeys"] = links.iter().map(|(column, table)| json!({"fields": [column], "reference": {"resource": table, "fields": ["id"]}})).collect();
        } else if columns.iter().any(|(name, ..)| *name == "id") {
            schema["primaryKey"] = json!(["id"]);
        }
        let file = tempfile::tempfile()?;
        let mut writer = Writer::new(file.try_clone()?, Guard::Plain)?;
        writer.row(columns.iter().map(|(name, ..)| Cell::Text((*name).into())))?;
        Ok(Self {
            name,
            schema,
            file,
            writer,
        })
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        self.writer.row(cells)
    }

    pub fn path(&self) -> String {
        format!("{}.csv", self.name)
    }

    /// Writes the table out, and gives its entry in the descriptor.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<Value> {
        self.writer.flush()?;
        self.file.rewind()?;
        let (bytes, hash) = copy(&mut self.file, out)?;
        Ok(json!({
            "name": self.name, "path": self.path(), "profile": "tabular-data-resource",
            "format": "csv", "mediatype": "text/csv", "encoding": "utf-8",
            "dialect": {"delimiter": ",", "quoteChar": "\"", "doubleQuote": true, "skipInitialSpace": false},
            "bytes": bytes, "hash": hash,
            "schema": self.schema,
        }))
    }
}

/// Gives the size and the checksum of what it copied, as a descriptor has them.
pub fn copy(file: &mut dyn Read, out: &mut dyn Write) -> io::Result<(usize, String)> {
    let (mut reader, mut hash) = (BufReader::with_capacity(64 * 1024, file), Sha256::new());
    let mut bytes = 0;
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hash.update(chunk);
        out.write_all(chunk)?;
        let length = chunk.len();
        reader.consume(length);
        bytes += length;
    }
    Ok((bytes, format!("sha256:{}", hex::encode(hash.finalize()))))
}
