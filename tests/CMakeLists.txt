# The tests that drive the glowplug command. docs/testing.md describes each kind.
set(GLOWPLUG_SHARED "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH "A folder with goldens/ and test262.tar.xz")
set(GLOWPLUG_TEST262_SAMPLE 4000 CACHE STRING "How many tests of test262 to run")
set(command "$<TARGET_FILE:glowplug>")
set(tools "${PROJECT_SOURCE_DIR}/tools")

# Other people's test data is not in the repository. Without it, the test is reported as skipped.
function(add_shared_test name needed)
  add_test(NAME ${name} COMMAND sh -c [[test -e "$0" || { echo "skipped: no $0"; exit 77; }; exec "$@"]]
                                "${GLOWPLUG_SHARED}/${needed}" ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(tier interpreter default always-opt deopt gc compiled)
  add_test(NAME scripts_${tier} COMMAND "${tools}/script-tests" --glowplug ${command} -j 1 --tier ${tier})
endforeach()

add_test(NAME differential COMMAND "${tools}/differential" --glowplug ${command} -j 1 --programs 8)

file(GLOB command_tests CONFIGURE_DEPENDS command/*_test.mjs)
foreach(source IN LISTS command_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_test(NAME command_${name} COMMAND node "${source}")
  set_tests_properties(command_${name} PROPERTIES ENVIRONMENT "GLOWPLUG=${command};GLOWPLUG_SHARED=${GLOWPLUG_SHARED}")
endforeach()

file(GLOB goldens CONFIGURE_DEPENDS goldens/*.golden)
add_test(NAME goldens COMMAND glowplug golden --check ${goldens})
add_test(NAME bytecode_reference COMMAND node "${tools}/generate/bytecode-reference.mjs" --check)

add_shared_test(v8_goldens goldens/check "${GLOWPLUG_SHARED}/goldens/check" ${command})
set(test262 "${tools}/test262" --glowplug ${command} -j 1 "${GLOWPLUG_SHARED}/test262.tar.xz")
add_shared_test(test262 test262.tar.xz ${test262} --sample ${GLOWPLUG_TEST262_SAMPLE})
add_shared_test(test262_always_opt test262.tar.xz ${test262} --sample 150 -- --always-opt)

add_subdirectory(fuzz)
