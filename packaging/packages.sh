# Sourced by the scripts that need Debian packages. It lists them and installs those that are missing.

library_packages=(qt6-base-dev qt6-tools-dev libgl-dev libqcustomplot-dev libsqlite3-dev libsimdjson-dev
    libzstd-dev libisal-dev libcsv-dev libeigen3-dev libarchive-dev libprotozero-dev qt6-qpa-plugins)
build_packages=(g++ cmake ninja-build ccache pkg-config qt6-l10n-tools "${library_packages[@]}" qt6-translations-l10n
    fonts-dejavu-core fonts-wqy-microhei)
test_packages=(python3-pandas python3-matplotlib python3-nbclient python3-ipykernel python3-selenium chromium chromium-driver)
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev qt6-base-dev-tools dpkg-dev make tcl nsis zip)
lint_packages=(clang-format clang-tidy git flake8 mypy node-typescript eslint)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        cat >&2 <<END
This is not a Debian system, so nothing is installed. Rankline needs a C++20 compiler, CMake 3.25, Ninja, ccache,
pkg-config, Qt 6.4 or later (Base, Linguist tools), QCustomPlot 2.1 built for Qt 6, SQLite 3, simdjson, zstd,
libarchive, libcsv, protozero, Eigen, and ISA-L or zlib. Debian calls what this command needs:
  $*
END
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
