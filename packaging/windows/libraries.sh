# Sourced by make-windows. It builds the libraries for Windows from Debian's source packages, each once.

cache=${RANKLINE_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rankline-windows}
export RANKLINE_WINDOWS_PREFIX=$cache/prefix
prefix=$RANKLINE_WINDOWS_PREFIX
toolchain=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/mingw.cmake
target=x86_64-w64-mingw32
cores=$(getconf _NPROCESSORS_ONLN)
source_packages=(qt6-base qcustomplot simdjson libzstd sqlite3 xz-utils bzip2 libarchive libcsv)
library_folders=("$prefix/bin" "/usr/$target/lib" "$(dirname "$("$target-g++-posix" -print-libgcc-file-name)")")

# apt with a list of source packages of its own, so that the system's settings stay as they are.
apt_for_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

unpack_source() {
    local package=$1
    if [ ! -e "$cache/apt/sources.list" ]; then
        mkdir -p "$cache/apt/lists/partial"
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Release: bookworm' |
            grep '/debian/ ' | sort -u >"$cache/apt/sources.list"
    fi
    apt_for_sources update
    mkdir -p "$cache/downloads" "$cache/sources"
    (cd "$cache/downloads" && apt_for_sources source --download-only "$package")
    rm -rf "$cache/sources/$package.part"
    dpkg-source -q -x --no-check "$cache/downloads/${package}_"*.dsc "$cache/sources/$package.part"
    mv "$cache/sources/$package.part" "$cache/sources/$package"
}

with_cmake() {
    local folder=$1
    shift
    cmake -S "$folder" -B windows-build -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF "$@"
    cmake --build windows-build --target install
}

build_qt6-base() {
    local off=(opengl dbus sql network xml tabletevent vulkan icu glib zstd jpeg gif textmarkdownreader textmarkdownwriter
        textodfwriter pkg_config)
    with_cmake . -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DINPUT_opengl=no -DFEATURE_opengl_dynamic=OFF \
        -DFEATURE_system_zlib=OFF $(printf -- '-DFEATURE_%s=OFF ' "${off[@]}")
}

build_qcustomplot() { with_cmake . -DUSE_QT_VERSION=6 -DBUILD_SHARED_LIBS=ON; }

build_simdjson() { with_cmake . -DBUILD_SHARED_LIBS=OFF -DSIMDJSON_DEVELOPER_MODE=OFF; }

build_libzstd() { with_cmake build/cmake -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_BUILD_SHARED=OFF -DZSTD_LEGACY_SUPPORT=OFF; }

# The options are those of Debian's build that show in a query.
build_sqlite3() {
    ./configure --quiet --disable-tcl
    make sqlite3.c
    "$target-gcc-posix" -O2 -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_MAX_VARIABLE_NUMBER=250000 -c sqlite3.c
    "$target-ar" rcs "$prefix/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h "$prefix/include"
}

build_xz-utils() {
    ./configure --quiet --host="$target" --prefix="$prefix" --disable-shared --disable-nls CC="$target-gcc-posix"
    make -j"$cores" -C src/liblzma install
}

build_bzip2() {
    make -j"$cores" libbz2.a CC="$target-gcc-posix" AR="$target-ar" RANLIB="$target-ranlib"
    cp libbz2.a "$prefix/lib"
    cp bzlib.h "$prefix/include"
}

# It would run a program for Windows to learn how zlib is called, so it is told.
build_libarchive() {
    with_cmake . -DZLIB_LIBRARY="/usr/$target/lib/libz.a" -DZLIB_WINAPI_EXITCODE=1 -DZLIB_WINAPI_EXITCODE__TRYRUN_OUTPUT= \
        $(printf -- '-DENABLE_%s=OFF ' TAR CPIO CAT TEST WERROR OPENSSL ICONV EXPAT LIBXML2 PCREPOSIX)
}

build_libcsv() {
    "$target-gcc-posix" -O2 -c libcsv.c
    "$target-ar" rcs "$prefix/lib/libcsv.a" libcsv.o
    cp csv.h "$prefix/include"
}

build_libraries() {
    mkdir -p "$prefix/lib" "$prefix/include" "$cache/done"
    # These two are only headers, and the same for every system.
    mkdir -p "$prefix/share"
    cp -rup /usr/include/{eigen3,protozero} "$prefix/include"
    cp -rup /usr/share/eigen3 "$prefix/share"
    for package in "${source_packages[@]}"; do
        [ ! -e "$cache/done/$package" ] || continue
        echo "Building $package for Windows. The log is $cache/$package.log." >&2
        [ -d "$cache/sources/$package" ] || unpack_source "$package"
        (cd "$cache/sources/$package"; "build_$package") >"$cache/$package.log" 2>&1
        touch "$cache/done/$package"
    done
}
