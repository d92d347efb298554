//! One type for everything that makes an error page.

use std::fmt;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use askama::Template;

use super::finder::Retry;
use super::{Frame, address};
use crate::archive::{self, StoreError};

pub type Reply = Result<HttpResponse, Failure>;

#[derive(Clone, Debug)]
pub struct Failure {
    status: StatusCode,
    message: String,
    /// The words and address of a way onward.
    pub(super) onward: Option<(String, String)>,
    retry: Option<Box<Retry>>,
}

/// What went wrong.
#[derive(serde::Serialize, utoipa::ToSchema)]
pub struct ErrorReply {
    /// The HTTP status, again.
    status: u16,
    /// The cause and what to do, in words.
    error: String,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl fmt::Display) -> Self {
        Self {
            status,
            message: message.to_string(),
            onward: None,
            retry: None,
        }
    }

    pub fn bad_request(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn forbidden(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn busy() -> Self {
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "The archive is busy. Try again in a few seconds.",
        )
    }

    /// The cause goes to the log, since it may name files of the server.
    pub fn internal(cause: impl fmt::Display) -> Self {
        tracing::error!("{cause}");
        let message = "Something went wrong on our side, and nothing was changed. The archive's keeper will find the cause in its log.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    pub fn onward(self, words: impl Into<String>, address: impl Into<String>) -> Self {
        Self {
            onward: Some((words.into(), address.into())),
            ..self
        }
    }

    pub fn with_retry(self, retry: Retry) -> Self {
        Self {
            retry: Some(retry.into()),
            ..self
        }
    }

    /// For errors that actix-web raised itself, whose own texts are written for programmers.
    pub(super) fn of_status(status: StatusCode) -> Self {
        let message = match status {
            StatusCode::NOT_FOUND => "There is no page at this address.",
            StatusCode::METHOD_NOT_ALLOWED => "This address does not take that kind of request.",
            StatusCode::PAYLOAD_TOO_LARGE => "That is more than can be sent at once. Send less.",
            _ => "The request could not be read. Check its address and its fields.",
        };
        Self::new(status, message)
    }

    pub(super) fn respond(&self, request: &HttpRequest) -> HttpResponse {
        let mut response = HttpResponse::build(self.status);
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.insert_header((header::RETRY_AFTER, "3"));
        }
        if wants_json(request) {
            return response.json(ErrorReply {
                status: self.status.as_u16(),
                error: self.message.clone(),
            });
        }
        let page = Page {
            frame: Frame::or_default(request),
            failure: self,
        };
        response
            .content_type(header::ContentType::html())
            .body(page.render().unwrap_or_else(|_| String::new()))
    }

    fn heading(&self) -> &'static str {
        match self.status {
            StatusCode::NOT_FOUND => "Not found",
            StatusCode::GONE => "Withdrawn",
            StatusCode::FORBIDDEN => "Not allowed",
            StatusCode::CONFLICT => "Changed in the meantime",
            StatusCode::SERVICE_UNAVAILABLE => "Not available just now",
            StatusCode::INSUFFICIENT_STORAGE => "No room to store it",
            status if status.is_client_error() => "That cannot be done",
            _ => "Something went wrong",
        }
    }
}

/// A person who clicks on a download gets a page; a program gets JSON.
fn wants_json(request: &HttpRequest) -> bool {
    let accept = request
        .headers()
        .get(header::ACCEPT)
        .and_then(|value| value.to_str().ok());
    address::suffix(request.path()).is_some_and(|suffix| {
        suffix.contains("json") || !accept.is_some_and(|accept| accept.contains("text/html"))
    })
}

#[derive(Template)]
#[template(path = "failure.html")]
struct Page<'a> {
    frame: Frame,
    failure: &'a Failure,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl ResponseError for Failure {
    fn status_code(&self) -> StatusCode {
        self.status
    }
}

impl From<archive::Error> for Failure {
    fn from(error: archive::Error) -> Self {
        match error {
            archive::Error::NotFound(message) => Self::not_found(message),
            archive::Error::Gone { ref id, .. } => {
                Self::new(StatusCode::GONE, &error).onward("See its history", address::history(id))
            }
            archive::Error::RulesetGone { ref id, .. } => {
                Self::new(StatusCode::GONE, &error).onward("See its history", address::ruleset(id))
            }
            archive::Error::Withheld(message) => Self::forbidden(message),
            archive::Error::Invalid(message) => Self::bad_request(message),
            archive::Error::Outdated(message) => Self::new(StatusCode::CONFLICT, message),
            archive::Error::Store(error) => error.into(),
            archive::Error::Io(error) => Self::internal(error),
        }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Busy | StoreError::Abandoned => Self::busy(),
            StoreError::Replaced => Self::new(StatusCode::SERVICE_UNAVAILABLE, error),
            StoreError::ReadOnly => Self::forbidden(error),
            StoreError::Full | StoreError::Disk => {
                tracing::error!("{error}");
                Self::new(StatusCode::INSUFFICIENT_STORAGE, error)
            }
            StoreError::Other(_) => Self::internal(error),
            // These name files of the server.
            _ => {
                tracing::error!("{error}");
                let message = "The archive's file is damaged or cannot be read. Its keeper will find the cause in the log, and may have to restore a backup.";
                Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
            }
        }
    }
}

impl From<askama::Error> for Failure {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}
