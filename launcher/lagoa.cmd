@echo off
rem Starts an installed Lagoa. JAVA_HOME picks the Java, and LAGOA_OPTS adds options for it, such as -Xmx8g.
setlocal
for %%H in ("%~dp0..") do set "LAGOA_HOME=%%~fH"

set "JAVA="
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA for %%J in (java.exe) do set "JAVA=%%~$PATH:J"
if not exist "%JAVA%" (
  echo Error: Lagoa needs Java 17 or later. Install it, or point JAVA_HOME at it. 1>&2
  exit /b 1
)

rem One cache for each build, place and Java.
set /p BUILD=<"%LAGOA_HOME%\conf\build"
for %%J in ("%JAVA%") do set "KEY=%LAGOA_HOME%-%BUILD%-%%~tJ"
set "KEY=%KEY:\=-%"
set "KEY=%KEY:/=-%"
set "KEY=%KEY::=%"
set "CACHE=%LOCALAPPDATA%\lagoa\%KEY:~-100%"
if exist "%CACHE%\recorded" goto run
if exist "%CACHE%\java.args" goto prepare

rem This option came with Java 17.
"%JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if not "%ERRORLEVEL%"=="0" (
  echo Error: "%JAVA%" does not start as Java 17 or later. Install one, or point JAVA_HOME at it. 1>&2
  exit /b 1
)
:prepare
"%JAVA%" -XX:TieredStopAtLevel=1 -cp "%LAGOA_HOME%\lib\*" dev.lagoa.cli.FirstRun "%LAGOA_HOME%" "%CACHE%"
if not "%ERRORLEVEL%"=="0" exit /b 1

:run
rem Lagoa prints UTF-8; the console gets its own code page back afterwards.
for /f "tokens=2 delims=:." %%P in ('chcp') do set "CODE_PAGE=%%P"
chcp 65001 <nul >nul
set "SOCKETS=%LOCALAPPDATA%\lagoa\sockets"
if "%LAGOA_RESIDENT%"=="0" goto alone
if defined CI if not defined LAGOA_RESIDENT goto alone
rem These live long or hold credentials.
set "COMMAND=%~1"
for %%C in (serve connect schedule publish stop) do if "%COMMAND%"=="%%C" goto alone
if not exist "%SOCKETS%" mkdir "%SOCKETS%" 2>nul
"%JAVA%" "@%CACHE%\client.args" dev.lagoa.cli.resident.Client "%SOCKETS%" "" terminal "%JAVA%" "@%CACHE%\java.args" %LAGOA_OPTS% -- %*
set "RESULT=%ERRORLEVEL%"
rem The client gives 199 when the command needs a process of its own.
if not "%RESULT%"=="199" goto done

:alone
"%JAVA%" "@%CACHE%\java.args" %LAGOA_OPTS% "-Dlagoa.sockets=%SOCKETS%" dev.lagoa.cli.Main %*
set "RESULT=%ERRORLEVEL%"

:done
chcp %CODE_PAGE% <nul >nul
exit /b %RESULT%
