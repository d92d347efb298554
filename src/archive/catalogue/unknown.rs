//! Refuses a parameter that nothing reads. Passed over, a misspelt filter would give the whole archive for an answer.

use itertools::Itertools;

use crate::archive::{Error, Result};

/// What mail, advertising and social sites add to the links that pass through them, and the `_`
/// with which scripts get round a cache.
const TRACKING: &str = "_ _ga _gl _hsenc _hsmi __hsfp __hssc __hstc ck_subscriber_id dclid epik \
    fbclid gad_campaignid gad_source gbraid gclid gclsrc igsh igshid li_fat_id mc_cid mc_eid mibextid \
    mkt_tok msclkid oly_anon_id oly_enc_id rdt_cid ref ref_src ref_url s_cid si srsltid trk ttclid \
    twclid vero_id wbraid yclid";
const TRACKING_PREFIXES: [&str; 4] = ["utm_", "mtm_", "pk_", "hsa_"];
const LONGEST_SHOWN: usize = 60;

/// `parameters` is the part of an address after `?`.
pub fn refuse_unknown(parameters: &str, known: &[&str]) -> Result<()> {
    let unknown = form_urlencoded::parse(parameters.as_bytes())
        .map(|(name, _)| name)
        .find(|name| !known.contains(&name.as_ref()) && !is_tracking(name));
    let Some(name) = unknown else { return Ok(()) };
    let name: String = name.chars().take(LONGEST_SHOWN).collect();
    let advice = match nearest(&name, known) {
        Some(meant) => format!("Did you mean “{meant}”?"),
        None if known.is_empty() => "This address takes none.".to_owned(),
        None => format!(
            "The parameters are: {}.",
            known.iter().sorted().dedup().join(", ")
        ),
    };
    Err(Error::Invalid(format!(
        "There is no parameter “{name}” here. {advice}"
    )))
}

fn is_tracking(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    TRACKING.split(' ').any(|own| own == name)
        || TRACKING_PREFIXES.iter().any(|own| name.starts_with(own))
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slips = |own: &str| strsim::damerau_levenshtein(&name, own);
    let nearest = known.iter().copied().min_by_key(|own| slips(own))?;
    (slips(nearest) <= nearest.len().div_ceil(3).min(nearest.len() - 1)).then_some(nearest)
}
