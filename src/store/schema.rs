//! The tables as diesel sees them, but for some that stand beside their only queries.

diesel::table! {
    changes (id) {
        id -> Integer,
        summary -> Text,
        made_by -> Nullable<Text>,
        made_at -> Text,
        reason -> Nullable<Text>,
    }
}

diesel::table! {
    blobs (sha256) {
        sha256 -> Text,
        bytes -> Binary,
    }
}

diesel::table! {
    files (id) {
        id -> Integer,
        change_id -> Integer,
        name -> Text,
        format -> Text,
        size -> BigInt,
        sha256 -> Text,
    }
}

diesel::table! {
    revisions (id) {
        id -> Integer,
        record -> Text,
        number -> Integer,
        change_id -> Integer,
        action -> Text,
        withdrawn -> Bool,
        file_id -> Nullable<Integer>,
        place -> Nullable<Text>,
        credit -> Nullable<Text>,
        game -> Text,
        kind -> Nullable<Text>,
        location -> Nullable<Text>,
        date_text -> Nullable<Text>,
        date_start -> Nullable<Text>,
        date_end -> Nullable<Text>,
        ruleset -> Nullable<Text>,
        confidence_text -> Nullable<Text>,
        confidence -> Nullable<Double>,
    }
}

diesel::table! {
    revision_texts (revision_id) {
        revision_id -> Integer,
        rules -> Nullable<Text>,
        content -> Nullable<Text>,
        game_description -> Nullable<Text>,
    }
}

diesel::table! {
    revision_proofs (revision_id) {
        revision_id -> Integer,
        checksum -> Text,
        original -> Nullable<Text>,
    }
}

diesel::table! {
    revision_terms (revision_id, position) {
        revision_id -> Integer,
        position -> Integer,
        list -> Text,
        term -> Text,
    }
}

diesel::table! {
    revision_points (revision_id, position) {
        revision_id -> Integer,
        position -> Integer,
        lat -> Double,
        lon -> Double,
    }
}

diesel::table! {
    revision_sources (revision_id, position) {
        revision_id -> Integer,
        position -> Integer,
        text -> Text,
        url -> Nullable<Text>,
    }
}

diesel::table! {
    revision_extras (revision_id, heading) {
        revision_id -> Integer,
        heading -> Text,
        text -> Text,
    }
}

diesel::table! {
    revision_warnings (revision_id, position) {
        revision_id -> Integer,
        position -> Integer,
        field -> Text,
        message -> Text,
    }
}

diesel::table! {
    corrections (id) {
        id -> Integer,
        change_id -> Integer,
        record -> Text,
        field -> Text,
        upstream -> Text,
        kind -> Text,
    }
}

diesel::table! {
    figures (id) {
        id -> Integer,
        change_id -> Integer,
        record -> Text,
        sha256 -> Text,
        media_type -> Text,
        width -> Integer,
        height -> Integer,
        caption -> Text,
        credit -> Text,
    }
}

diesel::table! {
    figure_removals (figure_id) {
        figure_id -> Integer,
        change_id -> Integer,
    }
}

diesel::table! {
    rulesets (id) {
        id -> Integer,
        change_id -> Integer,
        name -> Text,
        revision -> Text,
        evidence -> Nullable<Text>,
        game -> Text,
        family -> Text,
        bundled -> Bool,
        text -> Text,
    }
}

diesel::table! {
    mappings (id) {
        id -> Integer,
        change_id -> Integer,
        headings -> Text,
        meanings -> Text,
    }
}

diesel::table! {
    settings (id) {
        id -> Integer,
        change_id -> Integer,
        name -> Text,
        value -> Text,
    }
}

diesel::table! {
    index_versions (name) {
        name -> Text,
        version -> Integer,
    }
}

diesel::table! {
    search (rowid) {
        rowid -> Integer,
        names -> Text,
        texts -> Text,
        /// The hidden column that stands for the whole row in a MATCH.
        #[sql_name = "search"]
        whole_row -> Text,
    }
}

diesel::table! {
    search_words (term, doc, col, offset) {
        /// Bytes, since the index cuts a very long word short even in the middle of a letter.
        term -> Binary,
        doc -> Integer,
        col -> Text,
        offset -> Integer,
    }
}

diesel::table! {
    catalogue (change_id) {
        change_id -> Integer,
        crc32 -> BigInt,
        bytes -> Binary,
    }
}

diesel::table! {
    suppressions (id) {
        id -> Integer,
        change_id -> Integer,
        record -> Text,
        part -> Text,
        until -> Nullable<Integer>,
        lifts -> Nullable<Integer>,
    }
}

diesel::table! {
    masked_reasons (change) {
        change -> Integer,
        shown -> Text,
    }
}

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

diesel::joinable!(corrections -> changes (change_id));
diesel::joinable!(figure_removals -> figures (figure_id));
diesel::joinable!(files -> changes (change_id));
diesel::joinable!(revision_texts -> revisions (revision_id));

diesel::allow_tables_to_appear_in_same_query!(
    changes,
    corrections,
    figures,
    figure_removals,
    files,
    revisions,
    revision_texts,
);
diesel::allow_tables_to_appear_in_same_query!(fingerprints, revisions);
