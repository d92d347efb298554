//! The command `place`.

use serde_json::json;

use super::{Context, Outcome};
use crate::archive::Signature;

#[derive(clap::Args)]
pub struct Place {
    /// A region as the records name it. Without one, all are listed with where they are placed
    #[arg(requires_all = ["by", "why"])]
    name: Option<String>,
    /// A point such as "12.3, 76.6", or a country, province or other name that is known
    #[arg(value_name = "WHERE", allow_hyphen_values = true)]
    target: Option<String>,
    /// Take the name off the map, for it is placed wrongly and you know no better
    #[arg(long, requires = "name", conflicts_with = "target")]
    nowhere: bool,
    /// Who places it
    #[arg(long, value_name = "NAME", requires = "name")]
    by: Option<String>,
    /// The reason
    #[arg(long, value_name = "TEXT", requires = "name")]
    why: Option<String>,
}

impl Place {
    pub fn run(self, context: &Context) -> Outcome {
        let archive = context.open()?;
        let Some(name) = self.name else {
            return context.list(&archive.catalogue()?.region_names(), |own| {
                let lies_in = own.lies_in.as_deref().unwrap_or("not placed");
                let placed = own.placed.as_deref().unwrap_or_default();
                format!("{}\t{}\t{lies_in}\t{placed}", own.name, own.records)
            });
        };
        let [by, why, target] = [self.by, self.why, self.target].map(Option::unwrap_or_default);
        let target = (!self.nowhere).then_some(target.as_str());
        let change = archive.place(&name, target, &Signature::new(&by, &why)?)?;
        let derived = archive.catalogue()?.gazetteer().place(&name);
        let lies_in = derived.map(|own| own.lands.to_string());
        let outcome = lies_in.as_ref().map_or_else(
            || "is not placed".to_owned(),
            |lands| format!("is placed: {lands}"),
        );
        context.answer(
            &json!({ "name": name, "lies_in": lies_in, "change": change }),
            format_args!("“{name}” {outcome}. Stored as change {change}."),
        )
    }
}
