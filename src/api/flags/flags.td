// The shapes that flags have in every command. As with LLVM's tools, one dash or two will do.

include "llvm/Option/OptParser.td"

// A flag without help text is left out of --help.
class Switch<string name, string help = "", list<string> prefixes = ["--", "-"]> : Flag<prefixes, name>, HelpText<help>;

// --name=VALUE, or --name VALUE.
multiclass Valued<string name, string value = "", string help = "", list<string> prefixes = ["--", "-"]> {
  def NAME : Joined<prefixes, name # "=">, MetaVarName<value>, HelpText<help>;
  def NAME # _separate : Separate<prefixes, name>, Alias<!cast<Joined>(NAME)>;
}

def help : Switch<"help", "Print this help">;
def : Flag<["-"], "h">, Alias<help>;
def version : Switch<"version", "Print the version">;
