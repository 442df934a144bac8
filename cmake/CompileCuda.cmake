# Runs nvcc and keeps ptxas's resource report: cmake -DCOMMAND=... -DREPORT=FILE -P this.

execute_process(COMMAND ${COMMAND} RESULT_VARIABLE failed OUTPUT_VARIABLE text ERROR_VARIABLE text)
file(WRITE ${REPORT} "${text}")
if(failed)
  message(NOTICE "${text}")
  message(FATAL_ERROR "nvcc failed")
elseif(text MATCHES "warning")
  message(NOTICE "${text}")
endif()
