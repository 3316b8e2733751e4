# None of these is built unless it is asked for by name.
file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/*.cpp)
add_executable(unit-tests EXCLUDE_FROM_ALL ${unit_tests})
target_link_libraries(unit-tests PRIVATE risk)
target_compile_definitions(unit-tests PRIVATE HELM_RISK_TESTDATA="${PROJECT_SOURCE_DIR}/testdata")
target_compile_options(unit-tests PRIVATE -O0)
set_source_files_properties(tests/unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(load-all EXCLUDE_FROM_ALL tests/benchmark/load_all.cpp)
target_link_libraries(load-all PRIVATE ${YAML_CPP_LIBRARIES})

add_executable(cel-driver EXCLUDE_FROM_ALL tests/conformance/cel_driver.cpp)
target_link_libraries(cel-driver PRIVATE risk)

# Links only with clang; scripts/sanitize sets the flags.
add_executable(fuzzers EXCLUDE_FROM_ALL tests/fuzz/fuzzers.cpp)
target_link_libraries(fuzzers PRIVATE risk)
target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)
