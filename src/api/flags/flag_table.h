// Turns the flags of one command into an enumeration, OPT_name, and the class FlagTable. Before including this, define
// FERRY_FLAGS as the file that TableGen made from the command's .td file.
#pragma once

#include <llvm/Option/OptTable.h>
#include <llvm/Option/Option.h>

// NOLINTBEGIN: the names and the shapes are the Option library's.
namespace ferry {
namespace {

using namespace llvm::opt;

enum FlagId {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include FERRY_FLAGS
#undef OPTION
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include FERRY_FLAGS
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info FlagInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include FERRY_FLAGS
#undef OPTION
};

struct FlagTable : GenericOptTable {
  FlagTable() : GenericOptTable(OptionStrTable, OptionPrefixesTable, FlagInfos) { setDashDashParsing(true); }
};

} // namespace
} // namespace ferry
// NOLINTEND
