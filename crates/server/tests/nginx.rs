//! The files in `deploy/`, in real nginx, in front of two servers. Skipped without nginx on `PATH`.

mod support;

use libtest_mimic::{Arguments, Trial};
use std::net::{SocketAddr, TcpListener};
use std::process::Command;
use support::*;
use tempfile::TempDir;
use tokio::net::{TcpSocket, TcpStream};

const SERVER_ARGUMENTS: [&str; 2] = ["--trusted-proxy", "127.0.0.1"];

struct Cluster {
    _nginx: Process,
    address: SocketAddr,
    servers: [Server; 2],
    _directory: TempDir,
}

/// Runs the shipped configuration as one worker, changing only addresses, paths and the user.
async fn start_cluster() -> Cluster {
    let servers = [(); 2].map(|()| Server::start(&SERVER_ARGUMENTS));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let site_config = include_str!("../../../deploy/nginx.conf")
        .replace("127.0.0.1:8081 ", &format!("{} ", servers[0].address))
        .replace("127.0.0.1:8082 ", &format!("{} ", servers[1].address))
        .replace("listen 80;", &format!("listen {address};"));
    let temp_paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let config = include_str!("../../../deploy/nginx-main.conf")
        .replace("user www-data;", "daemon off; master_process off; error_log error.log;")
        .replace("/run/nginx.pid", "nginx.pid")
        .replace(
            "include /etc/nginx/conf.d/*.conf;",
            &format!("access_log off; {temp_paths}\n{site_config}"),
        );
    let directory = TempDir::new().unwrap();
    let config_path = directory.path().join("nginx.conf");
    std::fs::write(&config_path, config).unwrap();
    let mut command = Command::new("nginx");
    command.args(["-e", "stderr", "-p"]).arg(directory.path()).arg("-c").arg(config_path);
    let mut nginx = Process { child: command.spawn().unwrap() };
    wait_until("nginx listens", async || {
        assert!(nginx.child.try_wait().unwrap().is_none(), "nginx exited");
        TcpStream::connect(address).await.is_ok()
    })
    .await;
    Cluster { _nginx: nginx, address, servers, _directory: directory }
}

async fn count_rooms(server: &Server) -> u64 {
    get_health(server.address).await["rooms"].as_u64().unwrap()
}

/// Connects from `source`, an address in 127.0.0.0/8.
async fn join_from(
    source: [u8; 4],
    address: SocketAddr,
    code: &str,
    headers: &[(&'static str, &str)],
) -> Player {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((source, 0).into()).unwrap();
    let stream = socket.connect(address).await.unwrap();
    join_on_socket(try_open_socket(stream, code, headers).await.unwrap(), 0).await
}

async fn rooms_are_distributed_and_each_stays_on_one_server() {
    let cluster = start_cluster().await;
    let (address, origin) = (cluster.address, format!("http://{}", cluster.address));
    assert_eq!(http_get(address, "/", "").await.1, b"game");
    let mut players = Vec::new();
    for room in 0..30 {
        for number in 0..3 {
            let player = join_room(address, &format!("ROOM{room}"), number, Some(&origin)).await;
            assert_eq!(player.client.roster().members.len(), usize::from(number) + 1);
            players.push(player);
        }
    }
    let counts = [count_rooms(&cluster.servers[0]).await, count_rooms(&cluster.servers[1]).await];
    assert!(counts[0] > 0 && counts[1] > 0 && counts[0] + counts[1] == 30, "{counts:?}");
    start_round(&mut players[87..]).await;
}

async fn a_restart_does_not_split_a_room() {
    let mut cluster = start_cluster().await;
    let _first_visit = join_room(cluster.address, "A", 0, None).await;
    let owner = usize::from(count_rooms(&cluster.servers[1]).await == 1);
    let listen = cluster.servers[owner].address.to_string();
    cluster.servers[owner].process.send_signal("TERM");
    cluster.servers[owner].process.wait_for_success().await;

    for _ in 0..3 {
        let stream = TcpStream::connect(cluster.address).await.unwrap();
        assert!(try_open_socket(stream, "A", &[]).await.is_none(), "the room failed over");
    }
    cluster.servers[owner] = Server::start(&["--listen", &listen]);
    let players = join_players(cluster.address, "A", 2).await;
    assert_eq!(players[1].client.roster().members.len(), 2);
    assert_eq!(count_rooms(&cluster.servers[owner]).await, 1);
    assert_eq!(count_rooms(&cluster.servers[1 - owner]).await, 0);
}

async fn files_are_served_while_either_server_hangs() {
    let cluster = start_cluster().await;
    // In the second pass the first server is still marked as failed, and the second one hangs.
    for (server, request_count) in cluster.servers.iter().zip([20, 2]) {
        server.process.send_signal("STOP");
        for index in 0..request_count {
            let path = format!("{}index.html", "/".repeat(index + 1));
            assert_eq!(http_get(cluster.address, &path, "").await.1, b"game");
        }
        server.process.send_signal("CONT");
    }
}

async fn one_worker_holds_more_players_than_debians_default() {
    let cluster = start_cluster().await;
    let mut players = Vec::new();
    for index in 0..500 {
        // Several source addresses, because of the per-address limit.
        let source = [127, 0, 0, 2 + (index / 100) as u8];
        players.push(join_from(source, cluster.address, &format!("R{index}"), &[]).await);
    }
    assert!(players.iter().all(|player| player.client.id() == 1));
}

async fn the_clients_address_is_logged_whatever_it_claims() {
    let cluster = start_cluster().await;
    let headers = [("x-forwarded-for", "192.0.2.1")];
    let _player = join_from([127, 0, 0, 7], cluster.address, "A", &headers).await;
    let is_logged = |server: &Server| server.has_logged("address", "127.0.0.7");
    wait_until("the address is logged", async || cluster.servers.iter().any(is_logged)).await;
}

fn main() {
    let is_skipped = Command::new("nginx").arg("-v").output().is_err();
    // Only Linux routes all of 127.0.0.0/8 to loopback by default.
    let lacks_addresses = !cfg!(target_os = "linux");
    rlimit::increase_nofile_limit(20_000).unwrap();
    macro_rules! create_trial {
        ($test:ident, $is_skipped:expr) => {
            Trial::ignorable_test(stringify!($test), move || {
                if $is_skipped {
                    return Ok(libtest_mimic::Completion::ignored_with("needs nginx on Linux"));
                }
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                runtime.block_on($test());
                Ok(libtest_mimic::Completion::Completed)
            })
        };
    }
    let trials = vec![
        create_trial!(rooms_are_distributed_and_each_stays_on_one_server, is_skipped),
        create_trial!(a_restart_does_not_split_a_room, is_skipped),
        create_trial!(files_are_served_while_either_server_hangs, is_skipped),
        create_trial!(
            one_worker_holds_more_players_than_debians_default,
            is_skipped || lacks_addresses
        ),
        create_trial!(
            the_clients_address_is_logged_whatever_it_claims,
            is_skipped || lacks_addresses
        ),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
