@echo off
rem Double-click this file to start Table Marshal.
title Table Marshal
setlocal
rem Use the first Python that suits. Failing that, any Python can say what to install.
set "chosen="
for %%P in ("python" "py -3") do %%~P -c "pass" >nul 2>&1 && set "chosen=%%~P"
for %%P in ("python" "py -3") do %%~P "%~dp0scripts\environment.py" >nul 2>&1 && set "chosen=%%~P"
if not defined chosen (
    echo Table Marshal needs Python. Install the 64-bit one from https://www.python.org/downloads/
    echo and start again.
    pause
    exit /b 1
)
echo Keep this window open while you play. To stop, press Ctrl-C.
%chosen% "%~dp0scripts\start.py" %*
rem Keep the window open on a failure, so that its message can be read.
if errorlevel 1 (
    pause
    exit /b 1
)
