file(GLOB forms CONFIGURE_DEPENDS forms/*.isa)
file(GLOB generator CONFIGURE_DEPENDS generator/*.py)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated/isa)

# The generator leaves an unchanged file alone, so that editing a form rebuilds only the tables.
add_custom_command(
  OUTPUT ${generated}/names.h ${generated}/tables.cpp
  COMMAND Python::Interpreter -B -m generator ${generated} ${forms}
  DEPENDS ${forms} ${generator}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the instruction tables")

ferry_layer(isa SOURCES form.cpp target.cpp variant.cpp ${generated}/tables.cpp ${generated}/names.h USES support)
target_include_directories(ferry_isa PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
