# All that needs LLVM: the optimizer, its back end, and the command.
file(GLOB_RECURSE graph_sources CONFIGURE_DEPENDS src/graph/*.c)
add_library(glowplug-graph STATIC ${graph_sources})
target_link_libraries(glowplug-graph PUBLIC glowplug-engine m)

# LLVM is behind a library that is loaded only when something is to be compiled.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config-22 llvm-config)
if(NOT LLVM_CONFIG)
  message(FATAL_ERROR "LLVM 19 or later was not found. Install llvm-19-dev, name an llvm-config in LLVM_CONFIG, "
                      "or build the engine alone with -DGLOWPLUG_OPTIMIZER=OFF.")
endif()
execute_process(COMMAND "${LLVM_CONFIG}" --version --includedir --libfiles --link-shared OUTPUT_VARIABLE llvm_paths
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" llvm_paths "${llvm_paths}")
list(POP_FRONT llvm_paths llvm_version llvm_headers llvm_library)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
if(llvm_major LESS 19 OR NOT EXISTS "${llvm_headers}/llvm-c/Core.h")
  message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${llvm_version}, and Glowplug needs 19 or later with its headers. "
                      "Install llvm-19-dev, or build the engine alone with -DGLOWPLUG_OPTIMIZER=OFF.")
endif()
file(GLOB backend_sources CONFIGURE_DEPENDS src/llvm_backend/*.c)
list(FILTER backend_sources EXCLUDE REGEX "/load\\.c$")
add_library(glowplug-llvm MODULE ${backend_sources})
target_include_directories(glowplug-llvm SYSTEM PRIVATE "${llvm_headers}")
target_link_libraries(glowplug-llvm PRIVATE glowplug-graph "${llvm_library}")
target_link_options(glowplug-llvm PRIVATE -Wl,--gc-sections,--exclude-libs,ALL)

file(GLOB_RECURSE optimizer_sources CONFIGURE_DEPENDS src/optimizer/*.c)
add_library(glowplug-optimizer STATIC ${optimizer_sources} src/llvm_backend/load.c)
target_link_libraries(glowplug-optimizer PUBLIC glowplug-graph)
set_property(SOURCE src/optimizer/api/graphs.c PROPERTY COMPILE_DEFINITIONS GLOWPLUG_LLVM_VERSION=${llvm_major})

glowplug_public_library(Optimizer glowplug-optimizer HEADERS include/glowplug/optimizer.h
                        ARCHIVES glowplug-optimizer glowplug-graph glowplug-engine)
target_link_libraries(GlowplugOptimizer PUBLIC GlowplugEngine)
target_link_libraries(GlowplugOptimizerStatic PUBLIC GlowplugEngineStatic)
# The back end is looked for beside the shared library, and on the run path of whatever links the static one.
target_link_options(GlowplugOptimizerStatic INTERFACE "$<BUILD_INTERFACE:LINKER:-rpath,${PROJECT_BINARY_DIR}/lib>"
                    "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib>")
add_dependencies(GlowplugOptimizer glowplug-llvm)
add_dependencies(GlowplugOptimizerStatic glowplug-llvm)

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
add_executable(Glowplug::Command ALIAS glowplug)
set_target_properties(glowplug PROPERTIES EXPORT_NAME Command)
add_dependencies(glowplug glowplug-llvm glowplug-runtime)
target_compile_definitions(glowplug-optimizer PRIVATE GLOWPLUG_SANITIZE="${GLOWPLUG_SANITIZE}")
