cmake_minimum_required(VERSION 3.25)
project(Glowplug VERSION 0.1.0 LANGUAGES C)

set(GLOWPLUG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 23)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_DEBUG "-O1 -gline-tables-only -fno-omit-frame-pointer")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_compile_definitions(_GNU_SOURCE GLOWPLUG_VERSION="${PROJECT_VERSION}")
# Cells are viewed through several struct types, and no tier may fuse a multiplication with an addition.
add_compile_options(-Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers
                    -fno-strict-aliasing -ffp-contract=off -fno-math-errno -march=x86-64-v2
                    -ffunction-sections -fdata-sections -fvisibility=hidden)
add_link_options(-fuse-ld=lld)
if(GLOWPLUG_SANITIZE)
  add_compile_options(-fsanitize=${GLOWPLUG_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${GLOWPLUG_SANITIZE})
endif()
include_directories(src include "${PROJECT_BINARY_DIR}/generated")

# Builds every C file under the given folders as one static library.
function(glowplug_layer name)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
endfunction()

glowplug_layer(glowplug-engine src/support src/bytecode src/frontend src/feedback src/runtime)
target_link_libraries(glowplug-engine PUBLIC libtommath.a libutf8proc.a libyaml.a)
# Node's modules are embedded as source text.
set(modules_folder "${PROJECT_SOURCE_DIR}/src/runtime/host/modules")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${modules_folder}" "${modules_folder}/*.js")
foreach(module IN LISTS modules)
  string(REGEX REPLACE "\\.js$" "" name "${module}")
  string(MAKE_C_IDENTIFIER "${module}" text)
  string(APPEND module_texts "static const unsigned char ${text}[] = {\n#embed <${module}>\n};\n")
  string(APPEND module_rows "{\"node:${name}\", (const char *)${text}, sizeof(${text})},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_files.inc
     CONTENT "${module_texts}static const EmbeddedFile embedded_files[] = {\n${module_rows}};\n")
set_property(SOURCE src/runtime/host/built_in.c PROPERTY COMPILE_OPTIONS "--embed-dir=${modules_folder}")
# Pairing two registers in a vector stalls on their stores, and each step should keep its own indirect jumps.
set_source_files_properties(src/runtime/interpreter/dispatch.c PROPERTIES COMPILE_OPTIONS
  "-fno-slp-vectorize;-mllvm;-enable-tail-merge=false;-mllvm;-tail-dup-size=6")
if(GLOWPLUG_SANITIZE MATCHES address)
  # Clang cannot realign a `preserve_none` frame, as guarding its locals would need.
  set_property(SOURCE src/runtime/interpreter/dispatch.c APPEND PROPERTY COMPILE_OPTIONS "-mllvm=-asan-stack=0")
endif()

glowplug_layer(glowplug-graph src/graph)
target_link_libraries(glowplug-graph PUBLIC glowplug-engine m)

# LLVM is behind a library that is loaded only when something is to be compiled.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND "${LLVM_CONFIG}" --includedir --libfiles --link-shared OUTPUT_VARIABLE llvm_paths
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" llvm_paths "${llvm_paths}")
list(POP_FRONT llvm_paths llvm_headers llvm_library)
file(GLOB backend_sources CONFIGURE_DEPENDS src/llvm_backend/*.c)
list(FILTER backend_sources EXCLUDE REGEX "/load\\.c$")
add_library(glowplug-llvm MODULE ${backend_sources})
target_include_directories(glowplug-llvm SYSTEM PRIVATE "${llvm_headers}")
target_link_libraries(glowplug-llvm PRIVATE glowplug-graph "${llvm_library}")
target_link_options(glowplug-llvm PRIVATE -Wl,--gc-sections)

file(GLOB optimizer_sources CONFIGURE_DEPENDS src/optimizer/*.c)
add_library(glowplug-optimizer STATIC ${optimizer_sources} src/llvm_backend/load.c)
target_link_libraries(glowplug-optimizer PUBLIC glowplug-graph)

# All that a compiled program needs besides its own code and libc, as one object for the linker.
add_executable(glowplug-runtime src/executable/main.c)
target_link_libraries(glowplug-runtime PRIVATE glowplug-engine)
target_link_options(glowplug-runtime PRIVATE -r -nostdlib -fno-sanitize=all)
set_target_properties(glowplug-runtime PROPERTIES SUFFIX .o POSITION_INDEPENDENT_CODE OFF
                                                  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS tools/glowplug/*.c)
add_executable(glowplug ${command_sources})
target_link_libraries(glowplug PRIVATE glowplug-optimizer)
set_target_properties(glowplug PROPERTIES BUILD_RPATH "$ORIGIN/../lib" INSTALL_RPATH "$ORIGIN/../lib")
add_dependencies(glowplug glowplug-llvm glowplug-runtime)
target_compile_definitions(glowplug-optimizer PRIVATE GLOWPLUG_SANITIZE="${GLOWPLUG_SANITIZE}")

enable_testing()
file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE glowplug-optimizer cmocka)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name})
endforeach()
add_subdirectory(tests)
