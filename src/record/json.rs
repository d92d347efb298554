//! A record in JSON. What is absent is `null` or `[]`, never left out.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Record, Warning};

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Record", 22)?;
        json.serialize_field("id", &self.id)?;
        json.serialize_field("game", &self.game)?;
        json.serialize_field("type", &self.kind)?;
        json.serialize_field("location", &self.location)?;
        json.serialize_field("regions", &self.regions)?;
        json.serialize_field("points", &self.points)?;
        json.serialize_field("date", &self.date)?;
        json.serialize_field("ruleset", &self.ruleset)?;
        json.serialize_field("rules", &self.rules)?;
        json.serialize_field("content", &self.content)?;
        match self.confidence {
            Some(whole) if whole.fract() == 0.0 => {
                json.serialize_field("confidence", &(whole as i64))?
            }
            other => json.serialize_field("confidence", &other)?,
        }
        json.serialize_field("confidence_text", &self.confidence_text)?;
        json.serialize_field("ages", &self.ages)?;
        json.serialize_field("genders", &self.genders)?;
        json.serialize_field("social_status", &self.social_status)?;
        json.serialize_field("spaces", &self.spaces)?;
        json.serialize_field("uncertainty", &self.uncertainty)?;
        json.serialize_field("sources", &self.sources)?;
        json.serialize_field("game_aliases", &self.game_aliases)?;
        json.serialize_field("game_description", &self.game_description)?;
        json.serialize_field("extra", &self.extra)?;
        json.serialize_field("warnings", &self.warnings)?;
        json.end()
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Warning", 2)?;
        json.serialize_field("field", self.field.name())?;
        json.serialize_field("message", &self.message)?;
        json.end()
    }
}
