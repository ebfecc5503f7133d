//! Static files: tower-http serves and gzips them, and this module sets the cache policy.

use crate::StartupError;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use std::path::Path;
use tokio::runtime::{Builder, Handle};
use tower::ServiceExt;
use tower_http::compression::Compression;
use tower_http::services::ServeDir;

pub struct StaticFiles {
    service: Compression<ServeDir>,
    /// Polls the compressed bodies, so that gzip never runs on the rooms' thread.
    compression_runtime: Handle,
}

impl StaticFiles {
    pub fn new(directory: &Path) -> Result<Self, StartupError> {
        std::fs::read_dir(directory).map_err(|source| StartupError::AssetsUnreadable {
            directory: directory.into(),
            source,
        })?;
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("compression")
            .build()
            .map_err(StartupError::CompressionThread)?;
        Ok(Self {
            service: Compression::new(ServeDir::new(directory).redirect_to_trailing_slash(false)),
            // It runs until the process exits: a runtime may not be dropped inside another.
            compression_runtime: Box::leak(Box::new(runtime)).handle().clone(),
        })
    }

    /// `path` is the request's path, percent-decoded and without the leading slash.
    pub async fn serve_file(&self, path: &str, request: Request) -> Response {
        if path.split(['/', '\\']).any(|segment| segment.starts_with('.')) {
            return StatusCode::NOT_FOUND.into_response();
        }
        let Ok(response) = self.service.clone().oneshot(request).await;
        let (mut head, mut body) = response.map(Body::new).into_parts();
        if head.headers.contains_key(CONTENT_ENCODING) {
            let (sender, receiver) = futures_channel::mpsc::channel(1);
            self.compression_runtime.spawn(body.into_data_stream().map(Ok).forward(sender));
            body = Body::from_stream(receiver);
        }

        // File names under assets/ contain a content hash.
        let is_immutable = path.starts_with("assets/") && head.status.as_u16() < 400;
        let cache_policy = if is_immutable { "max-age=31536000, immutable" } else { "no-cache" };
        head.headers.insert(CACHE_CONTROL, HeaderValue::from_static(cache_policy));
        head.headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        // Without a charset, a classic script is decoded in the embedding page's encoding.
        if let Some(content_type) = head.headers.get_mut(CONTENT_TYPE)
            && let Some(mime) = content_type.to_str().ok().filter(|mime| mime.starts_with("text/"))
            && let Ok(with_charset) = format!("{mime}; charset=utf-8").parse()
        {
            *content_type = with_charset;
        }
        Response::from_parts(head, body)
    }
}
