//! Write batching in large rooms.

use crate::support::*;
use futures_util::StreamExt;
use windfall_room::Command;

#[tokio::test]
async fn a_full_room_writes_to_each_socket_at_most_every_36_ms() {
    let server = Server::start(&[]);
    let mut players = join_players(server.address, "A", 16).await;
    let is_full = |all: &[Player]| all[0].client.roster().members.len() == 16;
    play_until(&mut players, "the room is full", is_full).await;
    play_for(&mut players, 200).await;

    let start_time = get_time();
    for number in 1..=40 {
        players[1].client.send_command(Command::Rename(format!("N{number}")));
        play_for(&mut players[1..2], 3).await;
    }
    let (listener, mut write_count) = (&mut players[0], 0);
    while listener.client.roster().members[1].name != "N40" {
        let message = listener.socket.as_mut().unwrap().next().await.unwrap().unwrap();
        listener.client.receive(get_time(), &message.into_data()).unwrap();
        write_count += 1;
    }
    // A slow machine only raises the bound.
    assert!(
        write_count <= 2 + (get_time() - start_time) / 36,
        "{write_count} writes in {} ms",
        get_time() - start_time
    );
}
