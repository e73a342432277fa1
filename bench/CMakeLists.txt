if(NOT KRAIT_TESTS)
    message(FATAL_ERROR "KRAIT_BENCH needs KRAIT_TESTS, whose programs it shares")
endif()

find_package(Threads REQUIRED)
add_executable(krait-bench measure.c)
target_link_libraries(krait-bench PRIVATE krait_test_support Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(krait-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
