//! Makes a route of a handler: an async function that gives a [`Reply`], and whose every parameter is an [`Argument`].
//!
//! actix-web would compile its services and extractors again for each handler. Here it sees only one.

use std::rc::Rc;

use actix_web::dev::Payload;
use actix_web::http::{Method, StatusCode};
use actix_web::web::{self, Data, Path};
use actix_web::{Handler, HttpMessage, HttpRequest, Route};
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;

use super::address::Named;
use super::edit::{Curator, Submission};
use super::{Failure, Frame, Reply};

pub fn get<A: Argument>(handler: impl Handler<A, Output = Reply, Future: 'static>) -> Route {
    route(Method::GET, boxed(handler))
}

pub fn post<A: Argument>(handler: impl Handler<A, Output = Reply, Future: 'static>) -> Route {
    route(Method::POST, boxed(handler))
}

/// Answers 404 to any method.
pub fn nowhere() -> Route {
    web::to(async || Reply::Err(Failure::of_status(StatusCode::NOT_FOUND)))
}

type Boxed = Rc<dyn Fn(&HttpRequest, &mut Payload) -> Taken<LocalBoxFuture<'static, Reply>>>;
type Taken<T> = Result<T, Failure>;

fn boxed<A: Argument>(handler: impl Handler<A, Output = Reply, Future: 'static>) -> Boxed {
    Rc::new(move |request, body| Ok(Box::pin(handler.call(A::take(request, body)?))))
}

fn route(method: Method, handler: Boxed) -> Route {
    web::method(method).to(move |request: HttpRequest, body: web::Payload| {
        let handler = Rc::clone(&handler);
        async move { handler(&request, &mut body.into_inner())?.await }
    })
}

pub trait Argument: Sized {
    fn take(request: &HttpRequest, body: &mut Payload) -> Taken<Self>;
}

impl Argument for HttpRequest {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        Ok(request.clone())
    }
}

impl Argument for Payload {
    fn take(_: &HttpRequest, body: &mut Payload) -> Taken<Self> {
        Ok(body.take())
    }
}

impl<T: 'static> Argument for Data<T> {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        let data = request.app_data::<Self>();
        Ok(data.expect("a route is given the data it needs").clone())
    }
}

impl<T: DeserializeOwned> Argument for Path<T> {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        let parts = request.match_info().load::<T>().map(Self::from);
        parts.map_err(|_| Failure::of_status(StatusCode::NOT_FOUND))
    }
}

impl Argument for Named {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        Ok(Self::of(request))
    }
}

impl Argument for Frame {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        Self::of(request)
    }
}

impl Argument for Curator {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        Self::of(request)
    }
}

impl Argument for Submission {
    fn take(request: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        let admitted = request.extensions_mut().remove::<Self>();
        admitted.ok_or_else(|| Failure::forbidden("No form is taken at this address."))
    }
}

impl Argument for () {
    fn take(_: &HttpRequest, _: &mut Payload) -> Taken<Self> {
        Ok(())
    }
}

macro_rules! several {
    ($($each:ident)+) => {
        impl<$($each: Argument),+> Argument for ($($each,)+) {
            // Shared by the handlers that have one signature.
            #[inline(never)]
            fn take(request: &HttpRequest, body: &mut Payload) -> Taken<Self> {
                Ok(($($each::take(request, body)?,)+))
            }
        }
    };
}

several!(A);
several!(A B);
several!(A B C);
several!(A B C D);
several!(A B C D E);
