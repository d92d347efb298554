//! The form for what citations say of the archive.

use actix_web::web::Data;
use askama::Template;

use super::{Curator, Submission};
use crate::archive::Signature;
use crate::archive::settings::Setting;
use crate::web::frame::see_other;
use crate::web::{Frame, Reply, Site, html};

const OFFERED: [(Setting, &str); 4] = [
    (Setting::Title, "Title"),
    (Setting::Keeper, "Keeper"),
    (Setting::Licence, "Licence"),
    (Setting::BaseUrl, "Public address"),
];

/// Of the form's field with this name.
pub fn label(name: &str) -> Option<&'static str> {
    let offered = OFFERED.iter().find(|(own, _)| own.to_string() == name);
    offered.map(|&(_, label)| label)
}

#[derive(Template)]
#[template(path = "edit/settings.html")]
struct Page {
    frame: Frame,
    offered: [(Setting, &'static str); 4],
}

pub async fn page(frame: Frame, _: Curator) -> Reply {
    html(&Page {
        frame,
        offered: OFFERED,
    })
}

pub async fn store(site: Data<Site>, form: Submission) -> Reply {
    let signature = Signature::optional(Some(form.text("by")), Some(form.text("why")))?;
    let sent = |(setting, _): (Setting, &str)| {
        Some((setting, form.all(&setting.to_string()).next()?.to_owned()))
    };
    let values = Vec::from_iter(OFFERED.into_iter().filter_map(sent));
    site.write(move |archive| archive.change_settings(&values, &signature))
        .await??;
    Ok(see_other("/edit"))
}
