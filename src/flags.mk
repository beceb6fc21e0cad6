# How the core is compiled. Every flag works with Emscripten 3.1.6 and 4.
C_FLAGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow \
  -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext

# For size: inner loops are vectorised, unrolled and inlined by hand.
MODULE_FLAGS := $(C_FLAGS) -Os -DIB_MODULE -sSTANDALONE_WASM --no-entry \
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=64KB
