# How the core is compiled. Every flag works with Emscripten 3.1.6 and 4.
# Integer constants are enums here, so mixing one with floats is no mistake.
C_FLAGS := -std=c11 -Wall -Wextra -Wconversion -Wshadow -Wno-enum-float-conversion \
  -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext

# Inner loops are vectorised, unrolled and inlined by hand. The compiler's own attempts measure no
# faster, and add a fifth to the download.
OPTIMIZE := -O3 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-inline-functions
# The functions that src/host/streams.c imports are undefined until the module is instantiated.
MODULE_FLAGS := $(C_FLAGS) $(OPTIMIZE) -DIB_MODULE -sSTANDALONE_WASM --no-entry \
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=64KB \
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
