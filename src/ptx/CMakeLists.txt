ferry_layer(ptx SOURCES parse.cpp parse_body.cpp parse_constant.cpp parse_lines.cpp parse_link.cpp parse_tokens.cpp print.cpp USES isa)
