set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_library(krait_test_support STATIC programs/job.c programs/ledger.c programs/records.c)
target_include_directories(krait_test_support PUBLIC programs)
target_link_libraries(krait_test_support PUBLIC krait_flags)

add_executable(krait-driver programs/driver.c)
target_compile_definitions(krait-driver PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(krait-driver PRIVATE krait_test_support)

find_package(Threads REQUIRED)
add_executable(krait-stress programs/stress.c)
target_link_libraries(krait-stress PRIVATE krait_test_support Threads::Threads)

add_executable(krait-interface programs/interface.c)
target_link_libraries(krait-interface PRIVATE krait)

add_executable(krait-reflection programs/reflection.c)
target_link_libraries(krait-reflection PRIVATE krait)

# It calls the library's own functions, so it is compiled as they are.
add_executable(krait-ir programs/ir.c)
target_include_directories(krait-ir PRIVATE ../src)
target_compile_options(krait-ir PRIVATE $<TARGET_PROPERTY:krait_objects,COMPILE_OPTIONS>)
target_link_libraries(krait-ir PRIVATE krait)
