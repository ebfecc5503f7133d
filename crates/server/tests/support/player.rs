//! The real client on a real socket.

use super::{ScriptedPlayer, TEST_TIMEOUT};
use futures_util::{SinkExt, StreamExt};
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use windfall_core::Event;
use windfall_room::{Client, Millis, Reason};

pub type Socket = WebSocketStream<TcpStream>;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn get_time() -> Millis {
    EPOCH.elapsed().as_millis() as Millis
}

pub async fn open_socket(address: SocketAddr, code: &str, origin: Option<&str>) -> Socket {
    let headers: Vec<_> = origin.map(|origin| ("origin", origin)).into_iter().collect();
    let stream = TcpStream::connect(address).await.unwrap();
    try_open_socket(stream, code, &headers).await.expect("the upgrade succeeds")
}

/// Upgrades `stream` to a WebSocket for the room `code`. Returns `None` if the handshake fails.
pub async fn try_open_socket(
    stream: TcpStream,
    code: &str,
    headers: &[(&'static str, &str)],
) -> Option<Socket> {
    let url = format!("ws://{}/rooms/{code}", stream.peer_addr().unwrap());
    let mut request = url.into_client_request().unwrap();
    for &(name, value) in headers {
        request.headers_mut().append(name, value.parse().unwrap());
    }
    stream.set_nodelay(true).unwrap();
    let config = WebSocketConfig::default().read_buffer_size(512);
    let handshake = client_async_with_config(request, stream, Some(config));
    let result = timeout(Duration::from_millis(TEST_TIMEOUT), handshake).await;
    Some(result.expect("the handshake timed out").ok()?.0)
}

pub struct Player {
    pub client: Client,
    pub script: Option<ScriptedPlayer>,
    /// The garbage rows that the locks on this client sent.
    pub sent_rows: u32,
    pub socket: Option<Socket>,
    pub close_reason: Option<Reason>,
}

impl Player {
    pub fn new(number: u8) -> Self {
        let client = Client::new([number; 16], &format!("P{number}"), true);
        Self { client, script: None, sent_rows: 0, socket: None, close_reason: None }
    }

    pub fn attach(&mut self, socket: Socket) {
        (self.socket, self.close_reason) = (Some(socket), None);
        self.client.connect();
    }

    pub fn disconnect(&mut self) {
        self.socket = None;
        self.client.disconnect();
    }

    /// Sends the queued messages, then handles one message or timer, or returns at `deadline`.
    pub async fn process_event(&mut self, deadline: Millis) {
        while let (Some(socket), Some(bytes)) = (&mut self.socket, self.client.take_message()) {
            _ = socket.send(Message::binary(bytes)).await;
        }
        let timers = [
            self.client.next_event_time(),
            self.script.as_ref().map(ScriptedPlayer::next_event_time),
        ];
        let wake_time = timers.into_iter().flatten().fold(deadline, Millis::min);
        tokio::select! {
            biased;
            Some(message) = async { Some(self.socket.as_mut()?.next().await) } => match message {
                Some(Ok(Message::Binary(bytes))) => self.client.receive(get_time(), &bytes).unwrap(),
                Some(Ok(Message::Close(Some(frame)))) => {
                    self.close_reason = Reason::from_close_code(frame.code.into());
                    self.disconnect();
                }
                Some(Ok(_)) => {}
                _ => self.disconnect(),
            },
            () = sleep_until(*EPOCH + Duration::from_millis(wake_time)) => {
                if let Some(script) = &mut self.script {
                    script.play(&mut self.client, get_time());
                }
                self.client.advance(get_time());
            }
        }
        for event in self.client.take_events() {
            if let Event::Lock(lock) = event {
                self.sent_rows += u32::from(lock.attack);
            }
        }
    }
}
