@echo off
rem Starts cdetect. CDETECT_OPTS adds options for Java.
setlocal
set "java="
for %%j in (java.exe) do set "java=%%~$PATH:j"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem Reading the release file spares a start of Java. A shim has none beside it.
set "major="
if not exist "%java%" goto check
for %%j in ("%java%") do set "release=%%~dpj..\release"
if exist "%release%" for /f "usebackq tokens=1,2 delims==" %%a in ("%release%") do if "%%a"=="JAVA_VERSION" for /f "delims=.-+" %%v in ("%%~b") do set "major=%%v"
if defined major goto check
for /f "tokens=2,3" %%a in ('call "%java%" -version 2^>^&1') do if "%%a"=="version" for /f "delims=.-+" %%v in ("%%~b") do set "major=%%v"

:check
if not defined major set "major=0"
if %major% LSS 25 (
  echo cdetect: Java 25 or later is needed; install it, or set JAVA_HOME 1>&2
  exit /b 4
)
"%java%" "@%~dp0java.options" %CDETECT_OPTS% -jar "%~dp0..\lib\cdetect.jar" %*
exit /b %errorlevel%
