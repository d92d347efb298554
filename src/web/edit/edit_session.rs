//! The secrets of one run of `serve --edit`, and the uploads that wait to be confirmed.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use subtle::ConstantTimeEq;

use super::labeller::Labeller;
use super::repeats::Repeats;
use crate::archive::importing::Delivery;
use crate::chat::Client;

/// Uploads wait in memory, so only the last few are kept.
const WAITING_UPLOADS: usize = 3;

pub struct EditSession {
    /// Printed at start, and traded for the key.
    secret: String,
    /// As the secret, but only once.
    invitation: String,
    is_invitation_used: AtomicBool,
    /// Held in a curator's cookie.
    pub(super) key: String,
    /// Sent with each form. Another site can make a browser send the cookie, but cannot read this.
    pub(super) token: String,
    /// Cookies are shared by all ports of a host, so the name tells two servers apart.
    pub(super) cookie: String,
    pub(super) repeats: Repeats,
    pub(super) labeller: Labeller,
    uploads: Mutex<VecDeque<(String, Arc<Delivery>)>>,
}

impl EditSession {
    pub fn new(port: u16, model: Option<Client>) -> io::Result<Self> {
        let cookie = format!("ludarium-{port}");
        Ok(Self {
            secret: random()?,
            invitation: random()?,
            is_invitation_used: AtomicBool::new(false),
            key: random()?,
            token: random()?,
            cookie,
            repeats: Repeats::default(),
            labeller: Labeller::new(model),
            uploads: Mutex::default(),
        })
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    pub fn invitation(&self) -> &str {
        &self.invitation
    }

    pub fn has_model(&self) -> bool {
        self.labeller.client.is_some()
    }

    /// Whether it would open the archive. Asking does not use an invitation up.
    pub(super) fn knows(&self, given: &str) -> bool {
        is_same(bare(given), &self.secret)
            || is_same(bare(given), &self.invitation)
                && !self.is_invitation_used.load(Ordering::Relaxed)
    }

    pub(super) fn opens_to(&self, given: &str) -> bool {
        is_same(bare(given), &self.secret)
            || is_same(bare(given), &self.invitation)
                && !self.is_invitation_used.swap(true, Ordering::Relaxed)
    }

    /// Keeps an upload, and returns the ticket for confirming it.
    pub(super) fn hold(&self, delivery: Arc<Delivery>) -> io::Result<String> {
        let ticket = random()?;
        let mut uploads = self.uploads();
        uploads.truncate(WAITING_UPLOADS - 1);
        uploads.push_front((ticket.clone(), delivery));
        Ok(ticket)
    }

    pub(super) fn held(&self, ticket: &str) -> Option<Arc<Delivery>> {
        self.uploads()
            .iter()
            .find(|(own, _)| own == ticket)
            .map(|(_, delivery)| Arc::clone(delivery))
    }

    pub(super) fn release(&self, ticket: &str) {
        self.uploads().retain(|(own, _)| own != ticket);
    }

    fn uploads(&self) -> MutexGuard<'_, VecDeque<(String, Arc<Delivery>)>> {
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A secret may come with the whole address that was printed.
fn bare(given: &str) -> &str {
    given.trim().rsplit("secret=").next().unwrap_or_default()
}

/// Takes the same time however much of the text is right.
pub fn is_same(given: &str, own: &str) -> bool {
    given.as_bytes().ct_eq(own.as_bytes()).into()
}

fn random() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(hex::encode(bytes))
}

#[cfg(test)]
mod tests {
    use super::EditSession;

    #[test]
    fn an_invitation_opens_once_and_the_secret_always() {
        let session = EditSession::new(0, None).unwrap();
        assert!(session.knows(session.invitation()));
        let tries = [session.invitation(), session.secret()].repeat(2);
        let opened = tries.iter().map(|given| session.opens_to(given));
        assert_eq!(Vec::from_iter(opened), [true, true, false, true]);
        assert!(!session.knows(session.invitation()));
    }
}
