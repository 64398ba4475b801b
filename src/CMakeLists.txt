gridreach_find(Threads libc6-dev)
gridreach_find(hwy libhwy-dev 1.0.3)
if(GRIDREACH_IO)
  gridreach_find(nlohmann_json nlohmann-json3-dev)
  gridreach_find(PkgConfig pkg-config)
  gridreach_find_codecs(libpng=libpng-dev "libtiff-4>=4.5=libtiff-dev" yaml-cpp=libyaml-cpp-dev pugixml=libpugixml-dev
                        zlib=zlib1g-dev libzstd=libzstd-dev)
  gridreach_find(tomlplusplus libtomlplusplus-dev)
endif()
if(GRIDREACH_CLI)
  gridreach_find(CLI11 libcli11-dev)
endif()
if(GRIDREACH_PYTHON)
  gridreach_find(Python python3-dev 3.10 COMPONENTS Interpreter Development.Module)
endif()
gridreach_report_missing()

function(gridreach_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(gridreach_${name} STATIC ${sources})
  add_library(gridreach::${name} ALIAS gridreach_${name})
  set_target_properties(gridreach_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(gridreach_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  gridreach_own_target(gridreach_${name})
endfunction()

gridreach_library(core os/machine.cpp map/*.cpp kernels/*.cpp questions/*.cpp questions/play/*.cpp)
target_link_libraries(gridreach_core PRIVATE Threads::Threads)
# Highway's headers alone: see kernels/dispatch.hpp.
target_include_directories(gridreach_core SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(map/version.cpp PROPERTIES COMPILE_DEFINITIONS GRIDREACH_VERSION="${PROJECT_VERSION}")

if(GRIDREACH_IO)
  gridreach_library(io os/files.cpp formats/*.cpp formats/scene/*.cpp report/*.cpp)
  target_link_libraries(gridreach_io PUBLIC gridreach_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${codecs_LDFLAGS})
  target_include_directories(gridreach_io SYSTEM PRIVATE ${codecs_INCLUDE_DIRS}
                             # Used as headers alone, since Debian has no static library of it.
                             $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
endif()

if(GRIDREACH_CLI)
  gridreach_library(judge judge/*.cpp)
  target_link_libraries(gridreach_judge PUBLIC gridreach_io)

  file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(gridreach_cli ${cli_sources})
  set_target_properties(gridreach_cli PROPERTIES OUTPUT_NAME gridreach)
  gridreach_own_target(gridreach_cli)
  target_link_libraries(gridreach_cli PRIVATE gridreach_judge CLI11::CLI11)
  if(GRIDREACH_STATIC_CLI)
    gridreach_link_statically(gridreach_cli ${codecs_STATIC_LDFLAGS})
  endif()
endif()
