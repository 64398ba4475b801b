# shellcheck shell=bash
# For scripts/package: builds the libraries that a package contains, from Debian's sources.
# The system's own will not do: they are for one platform, and its libtiff links libjbig, which is under the GPL.

# shellcheck disable=SC2154  # root is set by common.sh
work=$root/build/package
sources=$work/sources

# In the order of building. The TIFF codecs that few files use are left out where size matters more, or tests are slow.
libraries=(zlib libdeflate libzstd libpng1.6 yaml-cpp pugixml)
# shellcheck disable=SC2034  # for scripts/package
rarer_codecs=(libjpeg-turbo xz-utils lerc libwebp)

# Each is a Debian package, and then what it has in /usr/include.
header_libraries=("libhwy-dev hwy" "libcli11-dev CLI" "nlohmann-json3-dev nlohmann" "libtomlplusplus-dev toml++"
  "libfast-float-dev fast_float" "libutfcpp-dev utf8cpp utf8 utf8.h" "libstb-dev stb")

# source_apt TOOL ARGUMENT...: with lists of its own, at the mirrors that this system uses.
source_apt() {
  "$1" -q -o Acquire::Retries=3 -o Dir::Etc::sourcelist="$sources/sources.list" -o Dir::Etc::sourceparts=- \
    -o Dir::State::lists="$sources/lists" -o Dir::Cache="$sources/cache" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# Those of this system's release, and of the current one.
list_sources() {
  mkdir -p "$sources/lists/partial" "$sources/cache"
  # shellcheck disable=SC2016  # apt fills these in
  local format='$(LABEL) $(REPO_URI) $(CODENAME)' label mirror release
  [[ -n $(apt-get indextargets --format "$format") ]] || update_apt
  apt-get indextargets --format "$format" | while read -r label mirror release; do
    case $label in
      Debian) printf 'deb-src %s %s main\n' "$mirror" "$release" "$mirror" stable ;;
      Debian-Security) printf 'deb-src %s %s main\n' "$mirror" "$release" "$mirror" stable-security ;;
    esac
  done | LC_ALL=C sort -u >"$sources/sources.list"
  [[ -s $sources/sources.list ]] || { echo "Packages are made on Debian, whose sources they are built from." >&2 && return 1; }
  source_apt apt-get update >/dev/null || echo "Some of Debian's lists of sources could not be had." >&2
}

# fetch_source NAME: unpacks into $sources/NAME the newest version that the mirror has, with Debian's patches.
fetch_source() {
  [[ -d $sources/$1 ]] && return
  [[ -s $sources/sources.list ]] || list_sources
  local version
  for version in $(source_apt apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
    rm -rf "$sources/new"
    mkdir "$sources/new"
    (cd "$sources/new" && source_apt apt-get source --only-source "$1=$version") >"$sources/log" 2>&1 || continue
    mv "$sources"/new/*/ "$sources/$1"
    return
  done
  echo "The source of $1 could not be had; see $sources/log." >&2
  return 1
}

# Copies the libraries of headers alone, and the font, from this system into $sources/installed, with their notices.
copy_installed() {
  [[ -d $sources/installed ]] && return
  local new=$sources/new library name
  rm -rf "$new"
  mkdir -p "$new/include" "$new/share/fonts/truetype/dejavu"
  for library in "${header_libraries[@]}"; do
    for name in ${library#* }; do
      [[ ! -e /usr/include/$name ]] || cp -RLp "/usr/include/$name" "$new/include"
    done
  done
  cp -p /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$new/share/fonts/truetype/dejavu"
  {
    for name in "${header_libraries[@]%% *}" fonts-dejavu-core; do
      notice "$name $(dpkg-query -W -f '${Version}' "$name")" "/usr/share/doc/$name/copyright"
    done
    notice "The Apache License, to which some of these refer" /usr/share/common-licenses/Apache-2.0
  } >"$new/NOTICES.txt"
  mv "$new" "$sources/installed"
}

# fetch_sources [LIBRARY...]: all that build_libraries needs from Debian. After this it works on any Linux.
fetch_sources() {
  local name
  need dpkg-dev
  in_turn sources copy_installed
  for name in "${libraries[@]}" "$@" tiff; do in_turn sources fetch_source "$name"; done
}

options_of() {
  case $1 in
    libdeflate) echo -DLIBDEFLATE_{BUILD_SHARED_LIB,BUILD_GZIP,GZIP_SUPPORT}=OFF ;;
    libzstd) echo -DZSTD_BUILD_{PROGRAMS,SHARED,TESTS,DICTBUILDER}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF ;;
    libpng1.6) echo -DPNG_{SHARED,TESTS,TOOLS,FRAMEWORK}=OFF -DAWK=OFF ;; # so its ready-made settings are used
    yaml-cpp) echo -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF ;;
    libjpeg-turbo) echo -D{ENABLE_SHARED,WITH_TURBOJPEG,WITH_SIMD}=OFF ;;
    xz-utils) echo -DXZ_{NLS,DOC,TOOL_XZ,TOOL_XZDEC,TOOL_LZMADEC,TOOL_LZMAINFO,TOOL_SCRIPTS}=OFF -DXZ_THREADS=no ;;
    libwebp) echo -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,LIBWEBPMUX,EXTRAS}=OFF ;;
    googletest) echo -DBUILD_GMOCK=OFF ;;
    rapidcheck) echo -DRC_{ENABLE_GTEST,INSTALL_ALL_EXTRAS}=ON ;;
    tiff) echo -Dtiff-{tools,tests,contrib,docs}=OFF -D{jbig,cxx}=OFF -DCMath_HAVE_LIBM_POW=ON ;;
  esac
}

# build_library NAME PREFIX TOOLCHAIN
build_library() {
  local name=$1 prefix=$2 folder=${2%/*}/$1 source=$sources/$1
  [[ -f $prefix/$name.built ]] && return
  echo "Building $name" >&2
  [[ $name == libzstd ]] && source+=/build/cmake
  [[ $name == zlib ]] && source=$root/cmake/platforms/zlib
  # CMake 4 refuses a project that is written for a version before 3.5, unless it is told to try.
  export CMAKE_POLICY_VERSION_MINIMUM=3.5
  # shellcheck disable=SC2046  # each option is a word
  quietly cmake -S "$source" -B "$folder" -G Ninja --toolchain "$3" -DCMAKE_BUILD_TYPE=Release -DBUILD_{SHARED_LIBS,TESTING}=OFF \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR:PATH=lib \
    -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH}="$prefix" -DSOURCE="$sources/$name" $(options_of "$name")
  quietly cmake --build "$folder" --target install
  touch "$prefix/$name.built"
}

# build_libraries PLATFORM [LIBRARY...]: the usual ones and these, with a NOTICES.txt, into $work/PLATFORM/prefix.
build_libraries() {
  local prefix=$work/$1/prefix name
  fetch_sources "${@:2}"
  mkdir -p "$prefix/lib/pkgconfig"
  cp -Rp "$sources"/installed/{include,share} "$prefix"
  for name in "${libraries[@]}" "${@:2}" tiff; do
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig build_library "$name" "$prefix" "$root/cmake/platforms/$1.cmake"
  done
  write_notices "${libraries[@]}" "${@:2}" tiff >"$prefix/NOTICES.txt"
}

notice() { printf '\n\n======== %s ========\n\n' "$1" && cat "${@:2}"; }

# write_notices LIBRARY...: prints the licence of gridreach, and the version and terms of each library.
write_notices() {
  local name
  cat "$root/LICENSE"
  printf '\nThis package also contains the following. Where there is a choice of licence, the GPL is not chosen.\n'
  printf "Each notice is Debian's for the whole source, so it also covers tools and scripts that are not contained.\n"
  for name in "$@"; do
    notice "$name $(sed -E '1!d; s/[^(]*\(([^)]*).*/\1/' "$sources/$name/debian/changelog")" "$sources/$name/debian/copyright"
  done
  cat "$sources/installed/NOTICES.txt"
}
