# Writes the completions for shells, and parproof.1 from what PROGRAM --help says of itself and of
# each command.

function(add_help heading)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(help "${help}" PARENT_SCOPE)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "\n" "\n\\&" help "${help}")
  file(APPEND parproof.1 ".SH ${heading}\n.nf\n${help}\n.fi\n")
endfunction()

file(WRITE parproof.1 ".TH PARPROOF 1\n.SH NAME\nparproof \\- prove the best solution of a puzzle\n")
add_help(DESCRIPTION)
string(REGEX MATCHALL "\n  parproof [a-z]+" commands "${help}")
list(TRANSFORM commands REPLACE ".* " "")
foreach(command IN LISTS commands)
  string(TOUPPER ${command} heading)
  add_help(${heading} ${command})
endforeach()

file(MAKE_DIRECTORY completions)
execute_process(COMMAND ${PROGRAM} completions bash OUTPUT_FILE completions/parproof COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${PROGRAM} completions zsh OUTPUT_FILE completions/_parproof COMMAND_ERROR_IS_FATAL ANY)
