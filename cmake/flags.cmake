set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(FLOPCOST_CCACHE ccache)
if(FLOPCOST_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${FLOPCOST_CCACHE})
endif()

# Designated initialisers leave members at their defaults on purpose.
set(flopcost_warnings -Wall -Wextra -Werror -Wno-missing-field-initializers)

# Fused multiply-add would make the last digit depend on the processor.
add_compile_options(-ffp-contract=off)

if(EMSCRIPTEN)
  # Faults are values, so nothing is caught. A stray exception ends the instance, and the wrapper starts another.
  add_compile_options(-msimd128)
  add_link_options(-msimd128 -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  set(flopcost_bulk_optimisation -Oz)
endif()

if(FLOPCOST_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS ${sanitizers})
  add_link_options(${sanitizers})
  set(flopcost_bulk_optimisation -O0)
endif()

if(FLOPCOST_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
