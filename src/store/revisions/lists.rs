//! The lists of plain words in a record, which share one table.

use crate::record::Record;

/// The snake-case names are stored.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum List {
    Regions,
    Ages,
    Genders,
    SocialStatus,
    Spaces,
    Uncertainty,
    GameAliases,
}

impl List {
    pub(super) fn of_mut(self, record: &mut Record) -> &mut Vec<String> {
        match self {
            Self::Regions => &mut record.regions,
            Self::Ages => &mut record.ages,
            Self::Genders => &mut record.genders,
            Self::SocialStatus => &mut record.social_status,
            Self::Spaces => &mut record.spaces,
            Self::Uncertainty => &mut record.uncertainty,
            Self::GameAliases => &mut record.game_aliases,
        }
    }
}

/// Every term of a record, with the stored name of its list.
pub(super) fn terms(record: &Record) -> impl Iterator<Item = (&'static str, &str)> {
    [
        (List::Regions, &record.regions),
        (List::Ages, &record.ages),
        (List::Genders, &record.genders),
        (List::SocialStatus, &record.social_status),
        (List::Spaces, &record.spaces),
        (List::Uncertainty, &record.uncertainty),
        (List::GameAliases, &record.game_aliases),
    ]
    .into_iter()
    .flat_map(|(list, terms)| terms.iter().map(move |term| (list.into(), term.as_str())))
}
