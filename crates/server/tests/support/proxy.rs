//! A TCP proxy that delays every byte, and can stall or drop its connections.

use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};
use windfall_core::random::{Random, Stream};

/// Copies one direction with a delay of 100 to 200 ms, so a round trip averages 300 ms.
async fn forward_bytes(
    mut source: OwnedReadHalf,
    mut target: OwnedWriteHalf,
    mut is_stalled: watch::Receiver<bool>,
    seed: u64,
) {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    let read = async move {
        let (mut buffer, mut random) = ([0; 4096], Random::new(seed, Stream::Faces));
        while let Ok(length @ 1..) = source.read(&mut buffer).await {
            let delay = Duration::from_millis(100 + u64::from(random.below(101)));
            _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    };
    let write = async move {
        while let Some((arrival_time, bytes)) = receiver.recv().await {
            sleep_until(arrival_time).await;
            _ = is_stalled.wait_for(|&is_stalled| !is_stalled).await;
            _ = target.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}

pub struct Proxy {
    pub address: SocketAddr,
    drop_signal: watch::Sender<()>,
    is_stalled: watch::Sender<bool>,
}

impl Proxy {
    pub async fn start(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (drop_signal, is_stalled) = (watch::Sender::new(()), watch::Sender::new(false));
        let proxy = Self {
            address: listener.local_addr().unwrap(),
            drop_signal: drop_signal.clone(),
            is_stalled: is_stalled.clone(),
        };
        tokio::spawn(async move {
            for seed in (0..).step_by(2) {
                let client = listener.accept().await.unwrap().0;
                let [client, server] = [client, TcpStream::connect(server).await.unwrap()]
                    .map(|stream| stream.set_nodelay(true).map(|()| stream.into_split()).unwrap());
                let uplink = forward_bytes(client.0, server.1, is_stalled.subscribe(), seed);
                let downlink = forward_bytes(server.0, client.1, is_stalled.subscribe(), seed + 1);
                let mut dropped = drop_signal.subscribe();
                tokio::spawn(async move {
                    let both = futures_util::future::join(uplink, downlink);
                    tokio::select! { _ = both => {}, _ = dropped.changed() => {} }
                });
            }
        });
        proxy
    }

    /// Closes every connection, losing the bytes in flight.
    pub fn drop_connections(&self) {
        self.drop_signal.send_replace(());
    }

    /// While stalled, bytes are buffered in both directions.
    pub fn set_stalled(&self, is_stalled: bool) {
        self.is_stalled.send_replace(is_stalled);
    }
}
