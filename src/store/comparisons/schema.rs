//! The tables of the migrations `0002_comparisons` and `0008_passages`.

use crate::store::schema::revisions;

diesel::table! {
    reviews (id) {
        id -> Integer,
        change_id -> Integer,
        record -> Text,
        revision_id -> Integer,
        about -> Nullable<Text>,
        words -> Nullable<Text>,
        places -> Nullable<Text>,
        finding -> Nullable<Text>,
        verdict -> Nullable<Text>,
        ends -> Nullable<Integer>,
        reviewer -> Text,
        reason -> Text,
        checksum -> Text,
        texts -> Nullable<Text>,
    }
}

diesel::table! {
    findings (id) {
        id -> Integer,
        revision_id -> Integer,
        kind -> Text,
        rank -> Integer,
        quoted -> Bool,
        text -> Text,
        message -> Text,
        detail -> Text,
    }
}

diesel::table! {
    fingerprints (revision_id) {
        revision_id -> Integer,
        description -> BigInt,
        quotation -> BigInt,
    }
}

diesel::allow_tables_to_appear_in_same_query!(fingerprints, revisions);
