@echo off
rem Starts cdetect. CDETECT_OPTS adds options for Java.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -version >nul 2>&1
if errorlevel 1 (
  echo cdetect: Java 17 or later is needed; install it, or set JAVA_HOME 1>&2
  exit /b 4
)
"%java%" "@%~dp0java.options" %CDETECT_OPTS% -jar "%~dp0..\lib\cdetect.jar" %*
exit /b %errorlevel%
