# The npm package's three modules. docs/javascript.md says what keeps them small.
find_program(WASM_OPT wasm-opt REQUIRED)

# Inlining small functions pays only where a typical shader spends its time.
set(seldom_run ${sources})
list(FILTER seldom_run INCLUDE REGEX 
     "/src/(inspect/|lower/[a-z]+/|lower/(byte|pointer|spec)|ir/(uniformity_[gs]|eval)|.*native)")
set_source_files_properties(${seldom_run} DIRECTORY ${PROJECT_SOURCE_DIR}
                            PROPERTIES COMPILE_OPTIONS -fno-inline-functions)

target_sources(krait_objects PRIVATE words.c)
target_compile_definitions(krait_objects PRIVATE KRAIT_FILLS_WORDS)

# The C library's own code is not there for LTO to see, so neither is what stands in for it.
add_library(krait_jumps OBJECT libc/jumps.c)
add_library(krait_libc OBJECT libc/format.c libc/heap.c libc/numbers.c libc/strings.c)
add_library(krait_maths OBJECT libc/maths.c)
set_property(TARGET krait_jumps krait_libc krait_maths APPEND PROPERTY COMPILE_OPTIONS -fno-lto
             -fno-builtin)

# The stack comes first so that an overflow traps. With the data it stays below 1 MiB, where an
# address takes three bytes.
set(linking -Wl,--stack-first,-z,stack-size=524288,--strip-debug,--compress-relocations
            -Wl,--lto-O2,-mllvm,-wasm-enable-sjlj,-mllvm,-inline-call-penalty=0,-mllvm,-disable-lsr)

# add_module(NAME [MORE PASSES...]) links NAME.linked.wasm, which keeps its names for profiling.
function(add_module name)
  set(target ${name}_module)
  add_executable(${target} bridge.c ${PROJECT_SOURCE_DIR}/cli/flags.c)
  target_compile_definitions(${target} PRIVATE IN_MODULE)
  target_compile_options(${target} PRIVATE -Wno-unused)
  target_link_libraries(${target} PRIVATE krait_flags krait_jumps krait_libc)
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry,--import-memory
                                        -Wl,--export=__wasm_call_ctors
                                      ${linking})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}.linked.wasm)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${WASM_OPT} $<TARGET_FILE:${target}> --low-memory-unused -Oz -Oz ${ARGN} --strip-debug
            --strip-producers --strip-target-features -o ${PROJECT_BINARY_DIR}/${name}.wasm)
endfunction()

add_module(krait)
# Each of these passes makes a module smaller as it is, but larger once gzipped.
add_module(spirv-to-wgsl --zero-filled-memory --merge-similar-functions --reorder-functions)
target_sources(spirv-to-wgsl_module PRIVATE left_out.c)
target_include_directories(spirv-to-wgsl_module PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_source_files_properties(left_out.c PROPERTIES COMPILE_OPTIONS -include${prefixes})
target_compile_definitions(spirv-to-wgsl_module PRIVATE SPIRV_TO_WGSL)
target_link_libraries(spirv-to-wgsl_module PRIVATE krait_maths)

target_link_libraries(krait_command PRIVATE krait_jumps)
target_link_options(krait_command PRIVATE ${linking} -Wl,--strip-all)
set_target_properties(krait_command PROPERTIES OUTPUT_NAME command.wasm)
