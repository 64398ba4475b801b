gridreach_find(benchmark libbenchmark-dev)
gridreach_report_missing()

add_executable(twins_bench twins.cpp)
gridreach_own_target(twins_bench)
target_include_directories(twins_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(twins_bench PRIVATE gridreach::io benchmark::benchmark)
