# The test driver and the JavaScript interface read the same flags, so they are a library.
add_library(krait_flags STATIC arguments.c complain.c config.c flags.c formats.c guarantee_flags.c
                               metal_flags.c version_flags.c words.c)
target_include_directories(krait_flags PUBLIC .)
target_link_libraries(krait_flags PUBLIC krait)
if(MSVC)
  target_compile_definitions(krait_flags PUBLIC _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()

add_executable(krait_command batch.c help.c includes.c input.c lenience.c main.c manual.c
                             output.c paths.c programs.c report.c system.c translate.c)
add_executable(krait::command ALIAS krait_command)
target_link_libraries(krait_command PRIVATE krait_flags)
set_target_properties(krait_command PROPERTIES OUTPUT_NAME krait EXPORT_NAME command
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_sources(krait_command PRIVATE system_windows.c)
elseif(KRAIT_WASM)
  target_sources(krait_command PRIVATE system_wasi.c)
else()
  find_package(Threads REQUIRED)
  target_sources(krait_command PRIVATE system_posix.c)
  target_link_libraries(krait_command PRIVATE Threads::Threads)
endif()

# For a small shader, loading shared libraries and relocating take a third of the process's time.
if(KRAIT_STATIC_COMMAND)
  set(static_linking -static-pie -Wl,-z,pack-relative-relocs)
  # It takes a static C library that can apply packed relocations, which only a run can show.
  include(CheckCSourceRuns)
  set(CMAKE_REQUIRED_FLAGS -fPIE)
  set(CMAKE_REQUIRED_LINK_OPTIONS ${static_linking})
  set(CMAKE_REQUIRED_QUIET ON)
  check_c_source_runs("int one; int *volatile at = &one; int main(void) { return at != &one; }"
                      KRAIT_CAN_LINK_STATICALLY)
  if(KRAIT_CAN_LINK_STATICALLY)
    set_target_properties(krait_command krait_flags PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_options(krait_command PRIVATE ${static_linking})
  endif()
endif()
