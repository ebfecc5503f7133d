//! The accept loop, HTTP timeouts and routes.

use crate::connection_limiter::ConnectionPermit;
use crate::{AppState, websocket};
use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tower_http::set_header::SetResponseHeaderLayer;

/// The timeout for reading a request's headers, which includes the idle time before them.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// The maximum lifetime of a connection that is not upgraded to a WebSocket.
const HTTP_CONNECTION_TIMEOUT: Duration = Duration::from_secs(300);
/// By default the kernel would buffer megabytes for a client that has stopped reading.
const SEND_BUFFER_BYTES: usize = 64 * 1024;
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

pub async fn accept_connections(listener: TcpListener, app: Arc<AppState>) {
    // CORS: the files are public, and other sites load them to embed the game.
    let any_origin = HeaderValue::from_static("*");
    let router = Router::new()
        .route("/health", get(get_health))
        .route("/rooms/{code}", get(websocket::upgrade_connection))
        .route("/", get(get_file))
        .route("/{*path}", get(get_file))
        .layer(SetResponseHeaderLayer::overriding(ACCESS_CONTROL_ALLOW_ORIGIN, any_origin))
        .with_state(app.clone());
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let is_trusted_proxy = app.config.is_trusted_proxy(peer.ip());
                match app.limiter.acquire_connection(peer.ip(), is_trusted_proxy) {
                    Some(permit) => _ = tokio::spawn(serve_http(stream, permit, router.clone())),
                    None => tracing::debug!(%peer, "too many connections"),
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    }
}

async fn serve_http(stream: TcpStream, permit: ConnectionPermit, router: Router) {
    _ = stream.set_nodelay(true);
    _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
    let (permit, router) = (Arc::new(permit), TowerToHyperService::new(router));
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(permit.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    _ = tokio::time::timeout(HTTP_CONNECTION_TIMEOUT, connection).await;
}

async fn get_file(
    State(app): State<Arc<AppState>>,
    path: Option<Path<String>>,
    request: Request,
) -> Response {
    app.static_files.serve_file(path.as_ref().map_or("", |path| path), request).await
}

async fn get_health(State(app): State<Arc<AppState>>) -> impl IntoResponse {
    let (code, status) = match app.rooms.is_shutting_down() {
        true => (StatusCode::SERVICE_UNAVAILABLE, "stopping"),
        false => (StatusCode::OK, "ok"),
    };
    let body = serde_json::json!({
        "status": status,
        "version": env!("CARGO_PKG_VERSION"),
        "rooms": app.rooms.room_count(),
        "connections": app.limiter.connection_count(),
    });
    (code, [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")], body.to_string())
}
