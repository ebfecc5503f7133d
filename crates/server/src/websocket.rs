//! One WebSocket: admission, keepalive pings and timeouts. It relays bytes and decodes none.

use crate::AppState;
use crate::connection_limiter::ConnectionPermit;
use crate::room_registry::RoomConnection;
use axum::Extension;
use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::response::Response;
use std::convert::Infallible;
use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use windfall_room::limits::MAX_MESSAGE_BYTES;
use windfall_room::{Reason, is_canonical_code};

/// How long one write may wait for space in the socket's buffer.
const SEND_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a client has to read the close frame.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const PING_INTERVALS_PER_IDLE_TIMEOUT: u32 = 3;
const MAX_LOGGED_BYTES: usize = 128;

/// Why the server closes a socket. `None` if the client closed it or the connection failed.
type CloseReason = Option<Reason>;

/// Bounds the length of client-supplied `text` in a log line.
fn truncate_for_log(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LOGGED_BYTES)]
}

/// Rejections follow the upgrade, because a page can read a close code but not an HTTP status.
pub async fn upgrade_connection(
    State(app): State<Arc<AppState>>,
    Path(code): Path<String>,
    Extension(permit): Extension<Arc<ConnectionPermit>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let get_header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (origin, host) = (get_header(ORIGIN), get_header(HOST).unwrap_or_default());
    let forwarded_address = app.config.find_forwarded_address(permit.peer_address, &headers);
    let address_permit = forwarded_address.and_then(|client| app.limiter.acquire_address(client));
    let rejection = if !app.config.is_origin_allowed(origin, host) {
        let origin = origin.map(truncate_for_log);
        tracing::warn!(origin, "origin refused; add it with --allow-origin");
        Some(Reason::OriginNotAllowed)
    } else if !is_canonical_code(&code) {
        // A proxy hashes the URL as written, so a second spelling would be a second room.
        Some(Reason::INVALID_CODE)
    } else if forwarded_address.is_some() && address_permit.is_none() {
        Some(Reason::AddressLimit)
    } else {
        permit.is_overflow.then_some(Reason::ServerFull)
    };
    let address = forwarded_address.unwrap_or(permit.peer_address);
    upgrade
        .read_buffer_size(256)
        .write_buffer_size(0)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        // An async closure would store `socket` twice in every connection's task.
        .on_upgrade(move |mut socket| async move {
            let _permits = (permit, address_permit);
            serve_socket(&mut socket, rejection, &code, address, &app).await;
        })
}

async fn serve_socket(
    socket: &mut WebSocket,
    rejection: CloseReason,
    code: &str,
    address: IpAddr,
    app: &AppState,
) {
    let idle_timeout = Duration::from_secs(app.config.silence_seconds.unsigned_abs());
    let ping_interval = idle_timeout / PING_INTERVALS_PER_IDLE_TIMEOUT;
    let connection = match rejection {
        Some(_) => Err(rejection),
        None => join_room(socket, code, ping_interval, app).await,
    };
    let room = truncate_for_log(code);
    let close_reason = match &connection {
        Ok(connection) => {
            tracing::info!(room, %address, "connected");
            let Err(close_reason) = relay_messages(socket, connection, ping_interval).await;
            connection.disconnect();
            close_reason
        }
        Err(close_reason) => *close_reason,
    };
    let reason = close_reason.map_or("ClosedByClient", Reason::name);
    tracing::info!(room, %address, reason, "disconnected");
    _ = timeout(CLOSE_TIMEOUT, close_socket(socket, close_reason)).await;
}

async fn join_room(
    socket: &mut WebSocket,
    code: &str,
    hello_timeout: Duration,
    app: &AppState,
) -> Result<RoomConnection, CloseReason> {
    let hello = timeout(hello_timeout, socket.recv()).await.map_err(|_| Reason::IdleTimeout)?;
    Ok(app.rooms.join_room(code, &extract_payload(hello)?)?)
}

/// Pings and pongs yield an empty payload, which the room counts against the rate limit.
fn extract_payload(received: Option<Result<Message, axum::Error>>) -> Result<Bytes, CloseReason> {
    match received {
        Some(Ok(Message::Binary(bytes))) => Ok(bytes),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(Bytes::new()),
        Some(Ok(Message::Text(_))) => Err(Some(Reason::MalformedMessage)),
        Some(Err(error)) => Err(match error.source().and_then(|cause| cause.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => Some(Reason::MESSAGE_TOO_LARGE),
            _ => None,
        }),
        Some(Ok(Message::Close(_))) | None => Err(None),
    }
}

async fn relay_messages(
    socket: &mut WebSocket,
    connection: &RoomConnection,
    ping_interval: Duration,
) -> Result<Infallible, CloseReason> {
    let mut ping_timer = interval_at(Instant::now() + ping_interval, ping_interval);
    ping_timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut idle_ticks = 0;
    loop {
        let outgoing = tokio::select! {
            biased;
            bytes = connection.send_queue.take_batch() => Message::Binary(bytes?.into()),
            received = socket.recv() => {
                connection.receive_message(&extract_payload(received)?);
                idle_ticks = 0;
                continue;
            }
            _ = ping_timer.tick() => {
                idle_ticks += 1;
                match idle_ticks {
                    1 => continue,
                    2..=PING_INTERVALS_PER_IDLE_TIMEOUT => Message::Ping(Bytes::new()),
                    _ => return Err(Some(Reason::IdleTimeout)),
                }
            }
        };
        let result = timeout(SEND_TIMEOUT, socket.send(outgoing)).await;
        result.map_err(|_| Reason::SlowConsumer)?.map_err(|_| None)?;
    }
}

/// Sends the close frame and keeps the socket open until the client replies or the caller times
/// out. Closing with unread bytes would reset the connection, which can discard the frame.
async fn close_socket(socket: &mut WebSocket, close_reason: CloseReason) {
    if let Some(reason) = close_reason {
        let frame = CloseFrame { code: reason.close_code(), reason: reason.to_string().into() };
        _ = socket.send(Message::Close(Some(frame))).await;
    }
    if matches!(close_reason, Some(Reason::MessageTooLarge { .. } | Reason::RateLimited)) {
        std::future::pending().await
    }
    while let Some(Ok(_)) = socket.recv().await {}
}
