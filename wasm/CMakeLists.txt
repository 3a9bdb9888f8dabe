add_executable(flopcost_wasm bindings.cpp)
set_target_properties(flopcost_wasm PROPERTIES OUTPUT_NAME flopcost)
target_link_libraries(flopcost_wasm PRIVATE flopcost::core embind)
target_compile_options(flopcost_wasm PRIVATE ${flopcost_warnings} -Os)

# The wrapper instantiates the module itself, so the "web" glue loads nothing and also runs in workers and in Node.
# Embind needs DYNAMIC_EXECUTION=0 to run under a content security policy.
# Not -O3: an emcc from conda-forge that is already on PATH has a binaryen too old to link with it.
target_link_options(flopcost_wasm PRIVATE
  -O2 -sMODULARIZE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0)
