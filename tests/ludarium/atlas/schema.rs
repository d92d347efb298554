//! Checks JSON against the part of JSON Schema that utoipa writes. Unlike the standard, it refuses a field
//! that is not declared.

use serde_json::Value;

const UNDERSTOOD: [&str; 17] = [
    "$ref",
    "type",
    "enum",
    "properties",
    "required",
    "additionalProperties",
    "propertyNames",
    "items",
    "prefixItems",
    "allOf",
    "oneOf",
    "description",
    "format",
    "minimum",
    "maximum",
    "minItems",
    "maxItems",
];

pub struct Schemas<'a>(pub &'a Value);

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl<'a> Schemas<'a> {
    pub fn check(&self, value: &Value, schema: &'a Value, place: &str) -> Result<(), String> {
        let parts = self.parts(schema);
        let ensure = |holds: bool, fault: &str| {
            if holds {
                Ok(())
            } else {
                Err(format!("{place} {fault}: {value:.200}"))
            }
        };
        for part in &parts {
            let types: Vec<&str> = list(&part["type"])
                .chain([&part["type"]])
                .filter_map(Value::as_str)
                .collect();
            ensure(
                types.is_empty() || types.iter().any(|name| is_of_type(value, name)),
                "has another type",
            )?;
            ensure(
                part["enum"].is_null() || list(&part["enum"]).any(|known| known == value),
                "is not a listed value",
            )?;
            ensure(
                part["minimum"]
                    .as_f64()
                    .zip(value.as_f64())
                    .is_none_or(|(least, number)| least <= number),
                "is too small",
            )?;
            ensure(
                value.is_null()
                    || list(&part["required"])
                        .all(|name| value.get(name.as_str().unwrap()).is_some()),
                "lacks a field",
            )?;
            let outcomes: Vec<_> = list(&part["oneOf"])
                .map(|choice| self.check(value, choice, place))
                .collect();
            let fitting = outcomes.iter().filter(|outcome| outcome.is_ok()).count();
            ensure(
                outcomes.is_empty() || fitting == 1,
                &format!("does not fit just one choice ({outcomes:?})"),
            )?;
            for (at, item) in list(value).enumerate() {
                self.check(
                    item,
                    part["prefixItems"].get(at).unwrap_or(&part["items"]),
                    &format!("{place}[{at}]"),
                )?;
            }
        }
        for (name, field) in value.as_object().into_iter().flatten() {
            match parts.iter().find_map(|part| {
                part["properties"]
                    .get(name)
                    .or(part.get("additionalProperties"))
            }) {
                Some(schema) => self.check(field, schema, &format!("{place}.{name}"))?,
                None => ensure(
                    parts.iter().all(|part| part["properties"].is_null()),
                    &format!("has the undeclared field {name}"),
                )?,
            }
        }
        Ok(())
    }

    /// A schema with all those that it refers to or is made of.
    fn parts(&self, schema: &'a Value) -> Vec<&'a Value> {
        for keyword in schema
            .as_object()
            .into_iter()
            .flat_map(|schema| schema.keys())
        {
            assert!(
                UNDERSTOOD.contains(&keyword.as_str()),
                "teach this test the keyword {keyword}"
            );
        }
        let referred = schema["$ref"].as_str().map(|path| {
            self.0
                .pointer(&path[1..])
                .unwrap_or_else(|| panic!("{path} is missing"))
        });
        [schema]
            .into_iter()
            .chain(
                referred
                    .into_iter()
                    .chain(list(&schema["allOf"]))
                    .flat_map(|part| self.parts(part)),
            )
            .collect()
    }
}

fn is_of_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
