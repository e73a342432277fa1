set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_library(krait_fuzz_support STATIC judge.c shaders.c)
target_link_libraries(krait_fuzz_support PUBLIC krait_flags)
target_compile_options(krait_fuzz_support PUBLIC -fsanitize=fuzzer-no-link)
target_link_options(krait_fuzz_support PUBLIC -fsanitize=fuzzer)

foreach(name wgsl glsl spirv assembly options)
  add_executable(fuzz-${name} ${name}.c mutate.c)
  target_link_libraries(fuzz-${name} PRIVATE krait_fuzz_support)
endforeach()
