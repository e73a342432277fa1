# Clang with wasi-libc. See docs/javascript.md for what to install.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
find_program(CMAKE_AR NAMES llvm-ar-19 llvm-ar REQUIRED)
find_program(CMAKE_RANLIB NAMES llvm-ranlib-19 llvm-ranlib REQUIRED)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mbulk-memory -mnontrapping-fptoint -mexception-handling \
-mllvm -wasm-enable-sjlj -isystem \"${CMAKE_CURRENT_LIST_DIR}/include\"")
# LLVM takes a call to be large, as it is on a processor. Here it is two or three bytes.
set(CMAKE_C_FLAGS_RELEASE "-Oz -flto -mllvm -inline-call-penalty=0 -msimd128 -DNDEBUG"
    CACHE STRING "A page must download it" FORCE)
set(KRAIT_WASM ON)
