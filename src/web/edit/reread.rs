//! The page that lists old and new readings, and stores the new ones.

use actix_web::web::Data;
use askama::Template;

use super::{Curator, Submission};
use crate::archive::{Rereading, Signature};
use crate::web::frame::refused;
use crate::web::{Failure, Frame, Reply, Site, address, html};

#[derive(Template)]
#[template(path = "edit/reread.html")]
struct Page<'a> {
    frame: Frame,
    rereading: Rereading,
    why: &'a str,
    refusal: Option<&'a Failure>,
}

impl Page<'_> {
    const LISTED: usize = 1000;
}

/// What Curate should give notice of. A busy server is no reason to refuse that page.
pub async fn offer(site: &Site, frame: &Frame) -> Option<Rereading> {
    if frame.curator.is_none() || !site.archive.has_outdated_readings() {
        return None;
    }
    new_readings(site)
        .await
        .ok()
        .filter(|rereading| !rereading.readings.is_empty())
}

async fn new_readings(site: &Site) -> Result<Rereading, Failure> {
    site.read(|archive| Ok(archive.new_readings()?)).await
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator) -> Reply {
    html(&Page {
        frame,
        rereading: new_readings(&site).await?,
        why: "",
        refusal: None,
    })
}

pub async fn store(site: Data<Site>, frame: Frame, form: Submission) -> Reply {
    let (why, seen) = (form.text("why"), form.number("seen")?);
    let signature = Signature::new(form.text("by"), why);
    match site
        .write(move |archive| archive.reread(&signature?, Some(seen)))
        .await?
    {
        Ok(rereading) => html(&Page {
            frame,
            rereading,
            why,
            refusal: None,
        }),
        Err(refusal) => {
            let (refusal, rereading) = (Failure::from(refusal), new_readings(&site).await?);
            refused(
                &Page {
                    frame,
                    rereading,
                    why,
                    refusal: Some(&refusal),
                },
                &refusal,
            )
        }
    }
}
