#!/usr/bin/env bash
# Installs what is missing. usage: tools.sh build | test
#
# Tools already on PATH are used if they fit. The rest come from conda-forge where a conda client
# exists, else from rustup, cargo and npm, into a per-user cache that the Makefile puts on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

cache=${WINDFALL_TOOLS:?run this through make}
rust=${RUSTUP_TOOLCHAIN:?run this through make}
# Exact, because the build names its passes.
binaryen=121
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)

has() { command -v "$1" >/dev/null; }
fail() { echo "Windfall: $*" >&2; exit 1; }

# Runs a download or a build for at most 20 minutes. macOS has no `timeout`, but it has perl.
run_with_timeout() {
  echo "Windfall: $*" >&2
  perl -e 'alarm 1200; exec @ARGV or die "$ARGV[0]: $!\n"' -- "$@" || fail "\`$*\` failed or timed out; check the network and try again"
}

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

install_from_conda() {
  local verb=create
  [ -d "$cache/conda/conda-meta" ] && verb=install
  run_with_timeout "$(find_conda)" "$verb" -y -q -p "$cache/conda" --override-channels -c conda-forge "$@"
  hash -r
}

# The version is exact because the release build compiles the standard library itself.
has_rust() {
  local root
  export RUSTUP_AUTO_INSTALL=0
  [[ $(rustc --version 2>/dev/null) == "rustc $rust "* ]] && root=$(rustc --print sysroot) &&
    [ -d "$root/lib/rustlib/wasm32-unknown-unknown" ] && [ -d "$root/lib/rustlib/src" ]
}

has_binaryen() { [[ $(wasm-opt --version 2>/dev/null) == "wasm-opt version $binaryen"* ]]; }
has_node() { has node && node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)'; }

install_build_tools() {
  has cc || fail "a C compiler is needed: install build-essential, or Xcode's command-line tools"
  mkdir -p "$cache"
  if find_conda >/dev/null; then
    local packages=()
    has_rust || packages+=("rust=$rust" "rust-std-wasm32-unknown-unknown=$rust" "rust-src=$rust")
    has trunk || packages+=(trunk)
    has_binaryen || packages+=("binaryen=$binaryen")
    has_node || packages+=("nodejs>=22")
    [ ${#packages[@]} -eq 0 ] || install_from_conda "${packages[@]}"
  fi
  has_node || fail "Node.js 20.19 or later is needed: get it from nodejs.org"
  if ! has_rust; then
    has rustup || fail "Rust is needed: get rustup from rustup.rs, or install micromamba"
    run_with_timeout rustup toolchain install "$rust" --profile minimal -t wasm32-unknown-unknown -c rust-src -c clippy -c rustfmt
  fi
  has trunk || run_with_timeout cargo install trunk --locked --root "$cache"
  has_binaryen || run_with_timeout npm install --global --prefix "$cache" "binaryen@$binaryen"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    run_with_timeout cargo install wasm-bindgen-cli --version "$bindgen" --locked --root "$cache"
  # Hosts that build on deploy set NODE_ENV=production, which would leave out the build's own packages.
  [ node_modules/.package-lock.json -nt package-lock.json ] ||
    run_with_timeout npm ci --include=dev --ignore-scripts --no-audit --no-fund
}

# Each argument is COMMAND:PACKAGE. Installs with apt where that needs no password.
install_system_tools() {
  local pair missing=() as_root=()
  for pair in "$@"; do has "${pair%%:*}" || missing+=("${pair#*:}"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo -n)
  grep -qs '^ID=debian' /etc/os-release && "${as_root[@]}" true 2>/dev/null || return 1
  run_with_timeout "${as_root[@]}" apt-get update -qq
  run_with_timeout "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_test_tools() {
  if ! install_system_tools chromium:chromium firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver \
    xvfb-run:xvfb xauth:xauth nginx:nginx-light; then
    [ -z "${CI:-}" ] || fail "CI needs Debian's packages for three browsers and nginx"
    has chromium || run_with_timeout npx playwright-core install chromium
    echo "Windfall: tests that need Firefox, WebKitWebDriver or nginx are skipped where those are missing" >&2
  fi
}

"install_${1:?usage: tools.sh build | test}_tools"
