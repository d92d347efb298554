//! Asks the site for its pages without a socket.

use actix_web::App;
use actix_web::body::to_bytes;
use actix_web::dev::{Service, ServiceResponse};
use actix_web::http::{StatusCode, Uri, header};
use actix_web::middleware::from_fn;
use actix_web::test::{TestRequest, init_service};
use actix_web::web::{Bytes, Data, ServiceConfig};
use futures_util::future::LocalBoxFuture;

use crate::web::{Site, middleware, routes};

type Responding = LocalBoxFuture<'static, actix_web::Result<ServiceResponse>>;

pub struct Visitor(Box<dyn Fn(TestRequest) -> Responding>);

pub struct Answer {
    pub status: StatusCode,
    pub media_type: String,
    pub body: Bytes,
    /// Where a redirect leads.
    pub location: String,
}

impl Visitor {
    /// `own_routes` come before the site's.
    pub async fn new(site: Site, own_routes: impl FnOnce(&mut ServiceConfig)) -> Self {
        let app = App::new()
            .app_data(Data::new(site))
            .wrap(from_fn(middleware::wrap))
            .configure(own_routes)
            .configure(routes);
        let service = init_service(app).await;
        Self(Box::new(move |request| {
            Box::pin(service.call(request.to_request()))
        }))
    }

    pub async fn get(&self, address: &str) -> Result<Answer, String> {
        address.parse::<Uri>().map_err(|error| error.to_string())?;
        // With no host, so that a page has the base URL in its permanent addresses or else none.
        let request = TestRequest::get()
            .uri(address)
            .insert_header((header::HOST, ""));
        let response = self.0(request).await.map_err(|error| error.to_string())?;
        let [media_type, location] = [header::CONTENT_TYPE, header::LOCATION].map(|name| {
            let value = response.headers().get(name);
            let text = value.and_then(|value| value.to_str().ok());
            text.unwrap_or_default().to_owned()
        });
        let status = response.status();
        let body = to_bytes(response.into_body())
            .await
            .map_err(|error| error.to_string())?;
        Ok(Answer {
            status,
            media_type,
            body,
            location,
        })
    }
}
