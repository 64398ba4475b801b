# Finds a package, or notes the Debian package that holds it for gridreach_report_missing().
macro(gridreach_find package debian_name)
  find_package(${package} QUIET ${ARGN})
  if(NOT ${package}_FOUND)
    list(APPEND gridreach_missing ${debian_name})
  endif()
endmacro()

# The same for a library of headers alone, unless GRIDREACH_LIBRARIES has them all.
macro(gridreach_find_headers)
  if(NOT GRIDREACH_LIBRARIES)
    gridreach_find(${ARGN})
  endif()
endmacro()

# gridreach_find_file(VARIABLE NAME DEBIAN_PACKAGE FOLDER...): a file that is the same for every platform.
macro(gridreach_find_file variable name debian_name)
  find_file(${variable} ${name} PATHS ${GRIDREACH_LIBRARIES} ${CMAKE_PREFIX_PATH} /usr /usr/local /opt/homebrew $ENV{HOME}
            PATH_SUFFIXES ${ARGN} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    list(APPEND gridreach_missing ${debian_name})
  endif()
endmacro()

# Takes MODULE=DEBIAN_PACKAGE pairs, and sets codecs_* as pkg_check_modules does. pkg-config gives plain linker flags,
# which serve both a shared and a static link.
macro(gridreach_find_codecs)
  if(GRIDREACH_LIBRARIES)
    set(ENV{PKG_CONFIG_LIBDIR} ${GRIDREACH_LIBRARIES}/lib/pkgconfig)
  endif()
  foreach(pair ${ARGN})
    string(REGEX MATCH "^(.*)=([^=]*)$" matched ${pair})
    set(module ${CMAKE_MATCH_1})
    set(debian_name ${CMAKE_MATCH_2})
    list(APPEND codec_modules ${module})
    string(MAKE_C_IDENTIFIER ${debian_name} prefix)
    if(PkgConfig_FOUND)
      pkg_check_modules(${prefix} QUIET ${module})
    endif()
    if(NOT ${prefix}_FOUND)
      list(APPEND gridreach_missing ${debian_name})
    endif()
  endforeach()
  if(NOT gridreach_missing)
    pkg_check_modules(codecs REQUIRED QUIET ${codec_modules})
    if(GRIDREACH_LIBRARIES)
      set(codecs_LDFLAGS ${codecs_STATIC_LDFLAGS})
    endif()
  endif()
endmacro()

macro(gridreach_report_missing)
  if(gridreach_missing)
    list(JOIN gridreach_missing " " gridreach_missing)
    message(FATAL_ERROR "gridreach needs libraries that are not installed. On Debian or Ubuntu:\n"
                        "  sudo apt-get install ${gridreach_missing}\n"
                        "docs/install.md has their names for macOS.")
  endif()
endmacro()

# The settings of every target that is built from this project's sources.
function(gridreach_own_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS OFF
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # A fused multiply and add rounds once, and would make costs differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${GRIDREACH_WERROR}>:-Werror>
                         # GCC 12 reports overlaps that cannot happen inside std::string.
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                         # A loop that it was asked to unroll, and could not.
                         $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
  if(MINGW)
    # GCC does not align the stack for AVX there (bug 54412).
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj,-muse-unaligned-vector-move>")
  endif()
endfunction()

# Lets a target and its parts include the headers of these libraries, and links none of them.
function(gridreach_use_headers target)
  if(GRIDREACH_LIBRARIES)
    set_property(TARGET ${target} APPEND PROPERTY GRIDREACH_HEADERS ${GRIDREACH_LIBRARIES}/include ${GRIDREACH_LIBRARIES}/include/utf8cpp)
    return()
  endif()
  foreach(library ${ARGN})
    get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
    set_property(TARGET ${target} APPEND PROPERTY GRIDREACH_HEADERS ${folders})
  endforeach()
endfunction()

# gridreach_part(TARGET NAME LEVEL GLOB...): adds these sources to the target. They are compiled as one, in the order
# given, which must be that of the folders so that none sees a later one. LEVEL is how far a Release build optimises them.
function(gridreach_part target name level)
  set(sources "")
  foreach(pattern ${ARGN})
    file(GLOB matches CONFIGURE_DEPENDS ${pattern})
    list(APPEND sources ${matches})
  endforeach()
  set(part gridreach_part_${name})
  add_library(${part} OBJECT ${sources})
  gridreach_own_target(${part})
  target_include_directories(${part} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_include_directories(${part} SYSTEM PRIVATE $<TARGET_PROPERTY:${target},GRIDREACH_HEADERS>)
  target_compile_definitions(${part} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_compile_options(${part} PRIVATE $<$<CONFIG:Release>:${level}>)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
  # Highway includes a kernel's file again for each target, and the macros of the others must reach no other file.
  foreach(source IN LISTS sources)
    file(STRINGS ${source} stands_alone REGEX "include .(hwy/foreach_target|toml|formats/legend/toml|stb_|os/windows)")
    if(stands_alone)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# A static command starts several milliseconds sooner.
function(gridreach_link_statically target)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  set(CMAKE_REQUIRED_FLAGS -fPIE)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  check_cxx_source_compiles("int main() {}" GRIDREACH_CAN_LINK_STATICALLY)
  if(GRIDREACH_CAN_LINK_STATICALLY)
    target_link_options(${target} PRIVATE -static-pie)
    target_link_libraries(${target} PRIVATE gridreach_io -Wl,--start-group ${ARGN} -Wl,--end-group)
  endif()
endfunction()
