//! Saves and loads what catalogues share, as if it were their own.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<T: Serialize, S: Serializer>(shared: &Arc<T>, out: S) -> Result<S::Ok, S::Error> {
    T::serialize(shared, out)
}

pub fn deserialize<'a, T: Deserialize<'a>, D: Deserializer<'a>>(
    from: D,
) -> Result<Arc<T>, D::Error> {
    T::deserialize(from).map(Arc::new)
}
