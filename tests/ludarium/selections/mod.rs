//! Selections, and the table for a paper.

mod keeping;
mod privacy;
mod table;

use serde_json::json;

use crate::support::TestArchive;

const NAME: &str = "Quagga paper";
const QUERY: &str = "selection=Quagga+paper";
const NOTE: &str = "Doubts about the okapi";

/// Three synthetic records, of which the first two are in a private selection with a note.
fn archive() -> TestArchive {
    let archive = TestArchive::holding(&json!([
        {
            "id": "T.1", "game": "Test sowing", "location": "Testland", "date": "1901",
            "rules": "Two rows of nine test holes. The seeds are sown clockwise.",
            "content": "\"They sow clockwise, said old Zenobie.\" Tester 1901: 4-5. See also Other 1950: 9.",
            "source": "Tester, A. 1901. Test Games. Testville: Test Press."
        },
        { "id": "T.2", "game": "=1+1 <b>", "location": "12.5, 76.5" },
        { "id": "T.3", "game": "Test sowing", "rules": "The test seeds are sown anti-clockwise.",
          "content": "\"A test.\" Other 1950: 9.", "source": "Tester, A. 1901. Test Games. Testville: Test Press." }
    ]));
    archive.ok(&["selection", "add", NAME, "T.1", "T.2", "--note", NOTE]);
    archive
}
